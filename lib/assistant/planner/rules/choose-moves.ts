import type { Facts } from "@/db/schema";
import type { ToolName } from "@/db/vocabulary";
import { readReplyRequest } from "@/lib/assistant/drafter/read-reply-request";
import { briefingAsked, listedNumber } from "./read-inbox-request";
import { type Clause, readRequest, type Wish } from "./read-request";

export type Call = { tool: ToolName; input: Facts };

/** A call to make, or something to say instead. */
export type Move = Call | string;

export type Context = { onTicket: boolean; offered: string[]; previous: string[]; openDraft: boolean };

/** All that is left of a request for "the refund" once these words are gone is nothing. */
const UNSPECIFIC =
  /\b(?:refund|return|reimburse|credit|just|prepare|propose|issue|process|start|create|draft|give|make|do|set up|raise|handle|proposal|an?|the|this|that|it|them|him|her|their|they|he|she|customer(?:'s)?|what(?:ever)?|as|is|are|asked|asks?|asking|request(?:ed)?|wants?|for|on|per|ticket|e?mail|money|back|please|now)\b|\W/g;
const CHANGES_REFUND =
  /\b(?:shipping|postage|also|too|instead|add|include|remove|drop|without|only|just|both|all|make (?:it|that)|actually|not|order|everything)\b|^(?:and|the)\b|^#?\d+$/;
const NEEDS_A_MODEL =
  /\btranslat|\bin (?:their|his|her|the customer's) language|\b(?:in|into) (?:german|french|spanish|italian|dutch|portuguese|polish|swedish|japanese|chinese)\b/;

const CANNOT =
  "The built-in model cannot do that. It follows fixed English rules; a language model can be configured in its place.";
const ON_TICKET =
  "It can summarize this ticket, show the orders, propose a refund, draft a reply, forward to a contact and answer from the knowledge base.";
const DRAFTS =
  "It can draft a plain reply or an apology, ask for a photo or an order number, quote policy, and write what you dictate: “tell them that…”.";
const ON_INBOX = "Here it can brief you on open tickets, approvals and deadlines, and answer from the knowledge base.";

/** A fragment such as "and the shipping" or "shorter" continues the previous turn. */
function continued({ wish, text }: Clause, { previous, offered, openDraft }: Context): Wish {
  const did = (...tools: ToolName[]): boolean => tools.some((tool) => previous.includes(tool));
  const fragment = wish === "unknown" || /^(?:and|what about|how about)\b/.test(text);
  const refunding = did("match_items", "propose_refund", "prepare_requested_refund");
  const mayRevise = openDraft && (fragment || /^(?:make|add|mention|include)\b/.test(text)) && wish !== "by_hand";
  const revision = mayRevise && !(refunding && CHANGES_REFUND.test(text)) && readReplyRequest(text);
  // After a forward, dictated words may be meant for the contact.
  if (revision && !(revision.message && did("propose_forward"))) return "reply";
  if (!fragment) return wish;
  if (refunding && CHANGES_REFUND.test(text)) return "refund";
  if (did("propose_forward") && /^(?:(?:actually|no|to),? )*(?:the )?[\w@.-]+(?: \w+)?(?: instead)?$/.test(text))
    return "forward";
  if (did("brief_inbox") && briefingAsked(text).intent) return "briefing";
  if (wish !== "unknown") return wish;
  if (did("search_knowledge") && /^(?:and|for|if)\b/.test(text)) return "knowledge";
  // With one kind of tool on offer, the person's choice of action has said what they want.
  if (offered.includes("show_summary") || offered.includes("brief_inbox")) return wish;
  return offered.includes("match_items") ? "refund" : offered.includes("draft_reply") ? "reply" : "forward";
}

function moveFor(clause: Clause, context: Context): Move {
  const { onTicket, previous } = context;
  const text = clause.text.toLowerCase();
  const number = onTicket ? 0 : listedNumber(text);
  if (
    number > 0 &&
    previous.some((tool) => tool === "brief_inbox" || tool === "show_listed_ticket") &&
    ["unknown", "summary", "knowledge"].includes(clause.wish) &&
    !/polic/.test(text)
  ) {
    return { tool: "show_listed_ticket", input: { number } };
  }
  const wish = continued({ ...clause, text }, context);
  if (NEEDS_A_MODEL.test(text))
    return "The built-in model writes English only. A language model can draft in the customer's language.";
  switch (wish) {
    case "refund":
      return { tool: text.replace(UNSPECIFIC, "") ? "match_items" : "prepare_requested_refund", input: {} };
    case "reply":
      if (previous.includes("propose_forward") && /^(?:also )?(?:tell|ask|let) (?:them|him|her)\b/.test(text)) {
        return "The customer, or the contact? Say “tell the customer…”, or edit the note on the forward's card.";
      }
      if (!readReplyRequest(text)) return `${CANNOT} ${DRAFTS}`;
      return {
        tool: "draft_reply",
        input: { revise: !/^(?:draft|write|compose|prepare|create|suggest)\b/.test(text) },
      };
    case "forward":
      return { tool: "propose_forward", input: {} };
    case "summary":
    case "briefing":
      if (!onTicket) return { tool: "brief_inbox", input: briefingAsked(text) };
      return /\b(?:inbox|tickets|queue|approvals)\b/.test(text)
        ? "Ask on the inbox for a briefing. Here the assistant sees this ticket only."
        : { tool: "show_summary", input: {} };
    case "orders":
      return { tool: "show_orders", input: {} };
    case "knowledge":
      return {
        tool: "search_knowledge",
        input: {
          followUp: previous.includes("search_knowledge") && /^(?:and|for|if|what about|how about)\b/.test(text),
        },
      };
    case "decide":
      return "The assistant only proposes. Approving, declining and sending take your click on the card.";
    case "nothing":
      return "Nothing was changed.";
    case "by_hand":
      return "The assistant writes no notes, sets no labels and gives no credit. Use the controls on the ticket.";
    case "unknown":
      return `${CANNOT} ${onTicket ? ON_TICKET : ON_INBOX}`;
  }
}

/** What the built-in model will do for a request. A draft comes last, so that it can tell of the refund. */
export function chooseMoves(request: string, context: Context): Move[] {
  const clauses = readRequest(request);
  // A remark before a request, as in "It arrived broken. Refund the mug", is not itself one.
  const wishes = clauses.filter(({ wish }, at) => wish !== "unknown" || at === clauses.length - 1);
  const isDraft = (move: Move): number => Number(typeof move === "object" && move.tool === "draft_reply");
  return (wishes.length > 0 ? wishes : [{ wish: "unknown" as const, text: "" }])
    .map((clause) => moveFor(clause, context))
    .map((move) => {
      if (typeof move === "string" || context.offered.includes(move.tool)) return move;
      return context.onTicket
        ? "This run was not given the tool for that. Choose another action, and ask again."
        : "Open the ticket for that. On the inbox the assistant only reads.";
    })
    .toSorted((a, b) => isDraft(a) - isDraft(b));
}
