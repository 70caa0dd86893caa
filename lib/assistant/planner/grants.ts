import type { AssistantAction, ToolName } from "@/db/vocabulary";
import type { Caller } from "@/lib/auth/actor";
import { can } from "@/lib/auth/permissions";
import { TOOLS } from "./tools";

const INBOX: ToolName[] = ["brief_inbox", "show_listed_ticket", "search_knowledge"];
const QUESTION: ToolName[] = ["show_summary", "show_orders", "search_knowledge"];
const REFUND: ToolName[] = ["prepare_requested_refund", "match_items", "propose_refund"];

const ON_A_TICKET: Record<AssistantAction, ToolName[]> = {
  anything: [...QUESTION, ...REFUND, "draft_reply", "propose_forward"],
  question: QUESTION,
  refund: REFUND,
  reply: ["draft_reply"],
  forward: ["propose_forward"],
};

/** Fixed before any model is called, by where the person is and what they chose. Without a ticket, all only read. */
export function grantTools(caller: Caller, onTicket: boolean, action: AssistantAction): ToolName[] {
  return (onTicket ? ON_A_TICKET[action] : INBOX).filter((name) => can(caller, TOOLS[name].permission));
}
