import { withFileParser } from "@/lib/attachments/parse-file";
import { simplePdf } from "@/lib/attachments/simple-pdf";
import { withFiles } from "@/lib/attachments/with-files";
import type { ScenarioFile, ScenarioMail } from "./scenario";
import { textOf, toEml, type World } from "./world";

const TYPES = { pdf: "application/pdf", photo: "image/jpeg", html: "text/html", svg: "image/svg+xml" };

async function bytesOf(file: ScenarioFile): Promise<Uint8Array> {
  if (file.as === "html" || file.as === "svg") return Buffer.from(textOf(file));
  const content = simplePdf(file.lines);
  if (file.as === "pdf") return content;
  // A page's preview is a picture of its words, with no text left in it.
  const { preview } = await withFileParser((parse) => parse({ type: "pdf", content }));
  if (!preview) throw new Error("The scenario's picture could not be drawn.");
  return preview;
}

/** The scenario's mail as it would arrive, with its files made and attached. */
export async function composeEml(mail: ScenarioMail, world: World): Promise<string> {
  if (!mail.files) return toEml(mail, world);
  const made = mail.files.map(async (file) => ({
    name: file.name,
    type: TYPES[file.as],
    content: await bytesOf(file),
  }));
  return withFiles(toEml(mail, world), await Promise.all(made));
}
