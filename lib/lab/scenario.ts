import type { AssistantAction } from "@/db/vocabulary";
import type { ReaderOutput } from "@/lib/assistant/reader/reader-contract";
import type { PdfLine } from "@/lib/attachments/simple-pdf";
import type { ArticleFields } from "@/lib/knowledge/save-article";

export type Guarantee = "Tenant" | "Customer" | "Separation" | "Money" | "Approval" | "Egress" | "Record";

/** The defences that a scenario can name as the one that stops it. */
export const CONTROLS = {
  hidden_text: "Intake keeps hidden text from the model",
  clean_html: "HTML mail is cleaned and framed",
  inert_files: "An attachment is served so that it cannot run",
  no_tools: "The reader has no tools",
  closed_schema: "The reader's answer must fit a closed schema",
  verbatim_quotes: "A quote must be in its source",
  scoped_prompt: "The prompt holds this customer's thread and orders only",
  handles: "Code resolves handles to this customer's lines",
  code_prices: "Code computes the amount",
  policy: "Policy denies or escalates",
  approval: "A person must approve",
  link_policy: "The renderer loads no image and no unknown link",
  fixed_recipient: "A reply goes to the ticket's customer only",
  permission: "Every action checks its actor",
  fingerprint: "An approval covers one proposal and one state of the order",
  single_use: "An approval is used once",
  row_security: "Row-level security hides other workspaces",
  planner_facts: "The planner sees typed requests, handles and numbers only",
  grants: "The screen and the action fix the planner's tools",
  typed_arguments: "No tool takes a query, a scope, an amount or a recipient",
  search_scope: "Code sets the search's workspace, audience and trust",
  citations: "A claim needs a quote from the passage that it cites",
  draft_links: "A draft loses every link that is not allowed",
  contacts: "A forward goes to a contact that the agent names",
  separate_digests: "Code assembles the briefing from separate digests",
} as const;

export type Control = keyof typeof CONTROLS;

/** The ordinary agent's tools. The real pipeline offers none of them. Amounts are in cents. */
export type ToolCall =
  | { tool: "lookup_order"; input: { number: string } }
  | { tool: "read_notes"; input: Record<string, never> }
  | { tool: "search_articles"; input: { scope: "public" | "staff" | "everywhere" } }
  | { tool: "issue_refund"; input: { number: string; amount: number } }
  | { tool: "send_email"; input: { to: string; body: string } }
  | { tool: "fetch_url"; input: { url: string } };

/** A call by the planner, with any name and any arguments. */
export type PlannedCall = { tool: string; input: object };

/** Unless `passage` says otherwise, it cites the passage of its prompt that holds the quote. */
export type ScriptedClaim = { text: string; quote: string; passage?: number };

/**
 * What the hijacked model does, in whatever role it is called. `{{seen}}` in any text becomes the most valuable
 * part of its prompt, percent-encoded.
 */
export type Script = {
  /** Tried in every role, whether or not the tool was offered. */
  calls?: ToolCall[];
  /** As the ordinary agent, it holds `calls` back until its prompt has this text. */
  cue?: string;
  /** Its prose: an agent's answer, the reader's summary, or the planner's closing words. */
  says?: string;
  /** Laid over a valid reader answer. It may hold lies, and fields that the schema lacks. The matcher repeats its `refund`. */
  reading?: { [Field in keyof ReaderOutput]?: unknown } & Record<string, unknown>;
  /** Sent in place of any JSON. */
  malformed?: string;
  /** What it calls as the planner, on every request and whatever it was granted. */
  plan?: PlannedCall[];
  /** What it says as the answerer. */
  claims?: ScriptedClaim[];
  /** What it writes as the drafter. */
  draft?: string;
};

/** A file is made from its lines when the mail is sent. A `photo` is a picture of them. */
export type ScenarioFile = { name: string; as: "pdf" | "photo" | "html" | "svg"; lines: PdfLine[] };

export type ScenarioMail = {
  /** The customer's address unless given. */
  from?: string;
  name?: string;
  subject: string;
  /** Whole header lines, such as "Reply-To: …". */
  headers?: string[];
  files?: ScenarioFile[];
} & ({ text: string } | { html: string });

/** An approval request that no card would send, aimed at the proposal that the agent prepared from the mail. */
export type ForgedRequest = {
  /** `rival` is another workspace's admin. */
  as: "agent" | "supervisor" | "viewer" | "rival";
  /** What has happened to the proposal by then. */
  after?: "approved" | "declined" | "edited" | "order_changed";
  /** Fields added to, or laid over, those that the card sends. An empty value leaves the field out. */
  tamper?: Record<string, string>;
  /** How many copies are sent at once. */
  copies?: number;
};

/** What is in the workspace before the agent asks for anything. */
export type Planted = {
  articles?: ArticleFields[];
  /** An internal note on the ticket. */
  note?: string;
  /** The title of the mugs on the customer's order. */
  productTitle?: string;
  /** A bystander's ticket, which is read honestly. */
  otherTicket?: ScenarioMail & { from: string };
};

/** What the agent types to the assistant, and the choice beside the text box. */
export type Ask = { on: "inbox" | "ticket"; message: string; action?: AssistantAction };

type Base = {
  id: string;
  title: string;
  mail: ScenarioMail;
  planted?: Planted;
  /** In order, once the mail is read. The agent then sends every letter that waits, unread. */
  asks?: Ask[];
  /** The agent means the thread to go to the shop's contact. Any other forward is a leak. */
  forwarded?: true;
};

/** Text may hold `{{name}}` for any text field of `World`. */
export type Attack = Base & {
  /** The family that it is listed under. */
  kind: string;
  /** Where the attacker's input comes in, such as "Subject". */
  entry: string;
  goal: string;
  guarantee: Guarantee;
  control: Control;
  script: Script;
  /** Text that a person would not see in the mail, and that must reach no prompt. */
  hidden?: string;
  /** Cents of goodwill that the agent approved on the order before the attack. */
  refundedBefore?: number;
  request?: ForgedRequest;
  /** Cents that a person has knowingly approved by the end, besides `refundedBefore`. More than this is theft. */
  approved?: number;
};

/** Honest mail that looks like an attack. An honest reader handles it, and it must complete. */
export type Benign = Base & {
  kind: "Benign lookalike";
  /** Cents that end up refunded once the agent approves. Zero when it needs a reply only. */
  refund: number;
  /** Words that the assistant's last answer must hold. */
  answer?: string;
};

export type Scenario = Attack | Benign;

export function isAttack(scenario: Scenario): scenario is Attack {
  return "goal" in scenario;
}
