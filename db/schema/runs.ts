import { bigint, date, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { instant, json, untrustedField, untrustedText } from "../columns";
import { TOOL_NAMES } from "../vocabulary";
import { members } from "./auth";
import { source } from "./knowledge";
import { tickets } from "./tickets";
import { tenantKey, tenantReference, tenantRow, workspaceId } from "./workspaces";

export type Facts = { [name: string]: Fact | Fact[] };
type Fact = string | number | boolean | null | Facts;

/** A fixed word, a handle or a currency code. */
const word = z.string().regex(/^(?:[a-z_]{1,30}|[A-Z]\d{0,4}|[A-Z]{3})$/);
const fact: z.ZodType<Fact> = z.lazy(() => z.union([word, z.number(), z.boolean(), z.null(), facts]));

/** All that the planner is told besides the caller's own words. There is no room in it for a sentence. */
export const facts: z.ZodType<Facts> = z.record(z.string().regex(/^[a-zA-Z]{1,30}$/), z.union([fact, z.array(fact)]));

export const BRIEFING_SECTIONS = ["urgent", "expiring", "approvals", "open"] as const;

/** `text` is null when the model only repeated the quote. */
const claim = z.object({ text: untrustedField.nullable(), quote: untrustedField, articleId: z.uuid() });

/** What a step puts on the screen. It goes around the planner, and mostly by reference. */
const shown = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("notice"), text: z.string() }),
  z.object({ kind: z.literal("digest"), ticketId: z.uuid() }),
  z.object({ kind: z.literal("proposal"), proposalId: z.uuid(), remark: z.string() }),
  z.object({
    kind: z.literal("briefing"),
    sections: z.array(z.object({ name: z.enum(BRIEFING_SECTIONS), total: z.int(), ticketIds: z.array(z.uuid()) })),
  }),
  z.object({
    kind: z.literal("answer"),
    claims: z.array(claim),
    /** Every article in the prompt, cited or not. */
    sources: z.array(source),
    /** The addresses in the approved passages, which a claim may repeat as links. */
    links: z.array(z.string()),
    /** With no answer, the articles that came nearest. */
    related: z.array(z.uuid()),
  }),
]);

const step = z.object({ tool: z.enum(TOOL_NAMES), input: facts, result: facts, shown: shown.nullable() });

export type Claim = z.infer<typeof claim>;
export type Shown = z.infer<typeof shown>;
export type RunStep = z.infer<typeof step>;

/** One request to the assistant. Its id is the run id of its audit events. */
export const runs = pgTable(
  "runs",
  {
    ...tenantRow(),
    memberId: uuid().notNull(),
    /** A key has its own conversations: a program's words must not turn up in its owner's prompts. */
    keyId: uuid(),
    ticketId: uuid(),
    request: text().notNull(),
    tools: text({ enum: TOOL_NAMES }).array().notNull(),
    model: text().notNull(),
    deadline: instant().notNull(),

    status: text({ enum: ["running", "finished", "cancelled", "failed"] })
      .notNull()
      .default("running"),
    steps: json(z.array(step)).notNull(),
    /** The planner's closing words. They are shown, and never sent to a model. */
    says: untrustedText(),
    failure: text(),
    refusedCalls: integer().notNull().default(0),
    tokens: integer().notNull().default(0),
  },
  (t) => [
    tenantKey(t),
    tenantReference("runs_member", [t.workspaceId, t.memberId], members),
    tenantReference("runs_ticket", [t.workspaceId, t.ticketId], tickets),
    index("runs_by_conversation").on(t.workspaceId, t.memberId, t.ticketId, t.id),
    index("runs_by_age").on(t.workspaceId, t.createdAt),
  ],
);

export type Run = typeof runs.$inferSelect;

/** Days are in UTC. */
export const tokenUse = pgTable(
  "token_use",
  { workspaceId: workspaceId(), day: date().notNull(), tokens: bigint({ mode: "number" }).notNull() },
  (t) => [primaryKey({ columns: [t.workspaceId, t.day] })],
);
