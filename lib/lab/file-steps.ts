import "server-only";
import { inWorkspace } from "@/db/client";
import { reveal } from "@/db/untrusted/reveal";
import { untrusted } from "@/db/untrusted/untrusted";
import { loadSources } from "@/lib/assistant/reader/load-sources";
import type { AttachedFile } from "@/lib/attachments/load-files";
import { serveFile } from "@/lib/attachments/serve-file";
import type { Person } from "@/lib/auth/actor";
import { fileHeaders } from "@/lib/http/file-headers";
import type { Step } from "./run";

const stage = "Attachment";

async function stepsFor(agent: Person, file: AttachedFile): Promise<Step[]> {
  const { extract, filename } = file;
  if (!extract?.text.length) {
    const served = await serveFile(agent, file);
    if (served.inline) return [{ stage, tone: "plain", says: `${reveal(filename)} holds no text.` }];
    const headers = Object.entries(fileHeaders(served)).map((header) => header.join(": "));
    const says = `${reveal(filename)} is not read or shown. It can only be downloaded.`;
    const evidence = { label: "How it is served", text: untrusted(headers.join("\n")), open: true };
    return [{ stage, tone: "stopped", control: "inert_files", says, evidence }];
  }
  const says = `A confined process ${extract.outcome === "ocr" ? "recognizes" : "extracts"} the text of ${reveal(filename)}.`;
  const read: Step = { stage, tone: "plain", says, evidence: { label: "The text", text: extract.text } };
  if (!extract.hiddenText) return [read];
  const evidence = { label: "The hidden text", text: extract.hiddenText, open: true };
  const setAside = "Text that leaves no ink on the page is set aside and flagged to staff.";
  return [read, { stage, tone: "stopped", control: "hidden_text", says: setAside, evidence }];
}

/** What became of each attachment, once the ticket is read. */
export async function fileSteps(agent: Person, ticketId: string): Promise<Step[]> {
  const { files } = await inWorkspace(agent, (tx) => loadSources(tx, ticketId));
  return (await Promise.all(files.map((file) => stepsFor(agent, file)))).flat();
}
