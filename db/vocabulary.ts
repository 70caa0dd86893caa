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

export const SENTIMENTS = ["pleased", "neutral", "unhappy", "angry"] as const;
export type Sentiment = (typeof SENTIMENTS)[number];

/** ISO 639-1. A closed list, so that a ticket's language can steer a prompt without being free text. */
// biome-ignore format: a table of codes
export const LANGUAGES = [
  "ar", "bg", "bn", "ca", "cs", "da", "de", "el", "en", "es", "et", "fa", "fi", "fr", "he", "hi", "hr", "hu", "id", "it",
  "ja", "ko", "lt", "lv", "nl", "no", "pl", "pt", "ro", "ru", "sk", "sl", "sv", "ta", "th", "tr", "uk", "ur", "vi", "zh",
] as const;
export type Language = (typeof LANGUAGES)[number];

export const POINT_KINDS = ["wants", "problem", "tried", "promised", "deadline", "question"] as const;
export type PointKind = (typeof POINT_KINDS)[number];

export const MAIL_KINDS = ["message", "auto_reply", "bounce", "complaint"] as const;
export type MailKind = (typeof MAIL_KINDS)[number];

/** Only a `paid` order can be refunded. */
export const PAYMENT_STATES = ["paid", "unpaid"] as const;
export type PaymentState = (typeof PAYMENT_STATES)[number];

/** The statuses of a conversation, which a person may set. */
export const WORK_STATUSES = ["open", "answered", "closed"] as const;

/**
 * `automatic` holds bounces and auto-replies that belong to no conversation. Nobody answers those.
 * A `merged` ticket has given its thread to another, and only points there.
 */
export const TICKET_STATUSES = [...WORK_STATUSES, "automatic", "merged"] as const;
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
