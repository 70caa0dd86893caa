import { runJson } from "@/app/api/v1/assistant/json";
import { localModel } from "@/lib/assistant/models/local-model";
import { runAssistant } from "@/lib/assistant/planner/run-assistant";
import { viewRuns } from "@/lib/assistant/planner/view-runs";
import { addContact } from "@/lib/contacts/contacts";
import { saveArticle } from "@/lib/knowledge/save-article";
import { newShop } from "./shop";

export const RETURNS = `## Window
Most items can be returned within 30 days.

## Opened items
Opened items can be returned if they are clean. Lit candles cannot be returned.

## Parcels
A parcel counts as lost after 7 days without a scan.`;

/** A shop with one ticket, an approved public article and a contact. */
export async function newDesk({ text = "Hello, one of my mugs arrived cracked.", ...options } = {}) {
  const shop = await newShop(options);
  const ticketId = await shop.receive({ text });
  const write = (fields) =>
    saveArticle(shop.supervisor, { title: "Returns", body: RETURNS, audience: "public", trust: "approved", ...fields });
  const articleId = await write({});
  const warehouse = await addContact(shop.admin, { name: "Warehouse", email: "packing@shop.example" });

  /** Asks on the ticket unless told otherwise, and returns the API's reply with the stored run. */
  async function ask(message: string, { by = shop.agent, action = "anything", on = ticketId, ...more } = {}) {
    const run = await runAssistant(by, { message, action, ticketId: on }, more);
    const [view] = await viewRuns(by, [run]);
    return { ...runJson(view), run };
  }
  return { ...shop, ticketId, articleId, warehouse, write, ask };
}

export const toolCall = (toolName: string, input = {}, toolCallId: string = crypto.randomUUID()) => ({
  type: "tool-call",
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});

/** A model whose planner makes these calls in its first round, and which answers each tool-less task as given. */
export function scripted(calls, answers = {}) {
  return localModel("scripted", ({ responseFormat, prompt }) => {
    if (responseFormat?.type === "json") return [{ type: "text", text: JSON.stringify(answers[responseFormat.name]) }];
    return prompt.at(-1).role === "user" ? calls : [{ type: "text", text: "" }];
  });
}
