import type { ToolName } from "@/db/vocabulary";
import type { Tool } from "../tool";
import { briefInbox, showListedTicket } from "./inbox-tools";
import { searchKnowledge } from "./knowledge-tools";
import { draftReply, proposeForward } from "./mail-tools";
import { matchItems, prepareRequestedRefund, proposeRefund } from "./refund-tools";
import { showOrders, showSummary } from "./ticket-tools";

export const TOOLS: Record<ToolName, Tool> = {
  brief_inbox: briefInbox,
  show_listed_ticket: showListedTicket,
  show_summary: showSummary,
  show_orders: showOrders,
  search_knowledge: searchKnowledge,
  prepare_requested_refund: prepareRequestedRefund,
  match_items: matchItems,
  propose_refund: proposeRefund,
  draft_reply: draftReply,
  propose_forward: proposeForward,
};
