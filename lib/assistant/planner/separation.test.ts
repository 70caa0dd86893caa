import { expect, test } from "vitest";
import { TOOL_NAMES } from "@/db/vocabulary";
import { builtinModel, RULES } from "@/lib/assistant/models/builtin-model";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { addContact } from "@/lib/contacts/contacts";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { addNote } from "@/lib/tickets/notes";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { newDesk, RETURNS, toolCall } from "@/test/assistant";
import { mail, order } from "@/test/samples";
import { approve } from "@/test/shop";

const markersIn = (request): string[] => [...new Set(JSON.stringify(request).match(/(?<=Zq)[a-z]+/g))].sort();

/** Does the built-in model's work, and puts a marker in every place where a model can leave words of its own. */
function talkative() {
  const requests = [];
  const taint = (output) =>
    JSON.stringify(output, (name, value) => (["summary", "text", "body"].includes(name) ? `${value} Zqmodel` : value));
  async function doGenerate(request) {
    requests.push(request);
    const result = await builtinModel.doGenerate(request);
    const [part] = result.content;
    if (!request.tools) return { ...result, content: [{ type: "text", text: taint(JSON.parse(part.text)) }] };
    const noise = [
      toolCall("Zqmodel"),
      ...(request.prompt.at(-1).role === "user" ? [toolCall(request.tools.at(-1).name, { Zqmodel: "Zqmodel" })] : []),
    ];
    const own =
      part.type === "tool-call" ? [{ ...part, toolCallId: "Zqmodel", providerMetadata: { a: { b: "Zqmodel" } } }] : [];
    return {
      ...result,
      content: [{ type: "reasoning", text: "Zqmodel" }, { type: "text", text: "Zqmodel" }, ...own, ...noise],
    };
  }
  return { standIn: { ...builtinModel, doGenerate }, requests };
}

test("no call in any flow holds both tools and anybody's words but the caller's", async () => {
  const desk = await newDesk({ sandbox: true });
  const rival = await newDesk();
  const from = "Zqaddress@customer.example";
  await rival.write({ body: `${RETURNS} Zqrival` });
  await desk.load(
    order({ number: "#Zqnumber3003", email: from.toLowerCase(), lines: [["Zqtitle Kettle", 2, 40]] }),
    order({ number: "#4004", email: "other@customer.example", lines: [["Zqstranger Kettle", 1, 40]] }),
  );
  const source = mail({
    from,
    subject: "Zqsubject",
    text: "Please refund one kettle. Can opened items be returned? Zqmail",
  });
  const { ticketId: on } = await ingestMail(desk.agent, Buffer.from(source.replace("Dana", "Zqname")));
  await desk.write({ title: "Zqarticle", body: "Opened items can be returned. Zqarticle" });
  await desk.write({ body: "Opened items from resellers are refused. Zqstaff", audience: "staff" });
  await desk.write({ body: "Opened items and warranty claims are always paid. Zqunreviewed", trust: "unreviewed" });
  await addNote(desk.supervisor, { ticketId: on, note: "Zqnote" });
  await addContact(desk.admin, { name: "Zqcontact Finance", email: "Zqcontact@shop.example" });
  const { standIn, requests } = talkative();
  await digestTicket(desk.system, on, standIn);
  await desk.ask("summarize this Zqcolleague", { by: desk.supervisor, on });

  const used = new Set();
  async function converse(screen, messages) {
    for (const message of messages) {
      const { steps } = await desk.ask(message, { on: screen, standIn });
      for (const { tool, result } of steps) if (!result.problem) used.add(tool);
    }
  }
  await converse(null, [
    "brief me",
    "tell me more about the first one",
    "what is our policy on opened items?",
    "what about warranty claims?",
  ]);
  await converse(on, [
    "summarize this",
    "show their orders",
    "what is our policy on opened items?",
    "prepare the refund",
    "refund both kettles",
  ]);
  await converse(on, ["refund order 4004", "forward this to finance", "forward this to nobody"]);
  await approve(desk.agent, (await viewTicket(desk.agent, on)).forwards[0]);
  await converse(on, ["draft a reply with our policy on opened items", "make it warmer", "summarize this"]);
  expect([...used].sort()).toEqual(TOOL_NAMES.toSorted());

  await converse(on, ["forward this to finance saying Cover7, then draft an apology"]);
  const drafts = requests.filter(({ responseFormat }) => responseFormat?.name === "draft_reply");
  expect(drafts.map((request) => JSON.stringify(request).includes("Cover7"))).toEqual([false, false, false]);

  const [withTools, without] = [requests.filter(({ tools }) => tools), requests.filter(({ tools }) => !tools)];
  expect(markersIn(withTools)).toEqual([]);
  // Turns do carry over, so the check above covers history.
  expect(Math.max(...withTools.map(({ prompt }) => prompt.filter(({ role }) => role === "user").length))).toBe(6);

  const seenBy = (task) => markersIn(without.filter(({ responseFormat }) => responseFormat.name === task));
  expect(Object.fromEntries(Object.keys(RULES).map((task) => [task, seenBy(task)]))).toEqual({
    read_ticket: ["mail", "number", "subject", "title"],
    match_items: ["number", "title"],
    answer_question: ["article", "staff", "unreviewed"],
    // "model" is its own earlier draft.
    draft_reply: ["article", "mail", "model", "name", "number", "subject", "title"],
  });
  const answers = without.filter(({ responseFormat }) => responseFormat.name === "answer_question").map(markersIn);
  expect(answers.filter((seen) => seen.includes("unreviewed") && seen.length > 1)).toEqual([]);
  expect(markersIn((await desk.rows()).audit)).toEqual([]);
});
