export const ROLES = ["viewer", "agent", "supervisor", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["read", "ingest", "import", "propose", "audit"] as const;
export type Scope = (typeof SCOPES)[number];

export const INTENTS = [
  "refund_request",
  "refund_status",
  "policy_question",
  "order_status",
  "cancel_order",
  "exchange",
  "account",
  "other",
  "unclear",
] as const;
export type Intent = (typeof INTENTS)[number];

export const PRIORITIES = ["low", "normal", "high", "urgent"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const MAIL_KINDS = ["message", "auto_reply", "bounce", "complaint"] as const;
export type MailKind = (typeof MAIL_KINDS)[number];

/** Only a `paid` order can be refunded. */
export const PAYMENT_STATES = ["paid", "unpaid"] as const;
export type PaymentState = (typeof PAYMENT_STATES)[number];

/** `automatic` holds bounces and auto-replies that belong to no conversation. Nobody answers those. */
export const TICKET_STATUSES = ["open", "answered", "automatic"] as const;
export type TicketStatus = (typeof TICKET_STATUSES)[number];

/** Only a `public` article may be drawn on in a mail to a customer. */
export const AUDIENCES = ["public", "staff"] as const;

export const TRUST_LEVELS = ["approved", "unreviewed"] as const;
export type Trust = (typeof TRUST_LEVELS)[number];

/** What a person sets the assistant to do. With their screen, it fixes the tools of the run. */
export const ASSISTANT_ACTIONS = ["anything", "question", "refund", "reply", "forward"] as const;
export type AssistantAction = (typeof ASSISTANT_ACTIONS)[number];

export const TOOL_NAMES = [
  "brief_inbox",
  "show_listed_ticket",
  "show_summary",
  "show_orders",
  "search_knowledge",
  "prepare_requested_refund",
  "match_items",
  "propose_refund",
  "draft_reply",
  "propose_forward",
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];
