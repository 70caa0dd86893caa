import "server-only";
import { lte, sql } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type Digest, digests, type Reading } from "@/db/schema";
import { describeFailure } from "@/lib/assistant/models/model-failure";
import { type Model, modelFor } from "@/lib/assistant/models/models";
import { awaitsReading } from "@/lib/attachments/load-files";
import { readFiles } from "@/lib/attachments/read-files";
import { record } from "@/lib/audit/record";
import { recordRefusedCalls } from "@/lib/audit/record-refused-calls";
import type { Actor } from "@/lib/auth/actor";
import { customerChangedSince } from "@/lib/mail/requester/same-customer";
import { Refusal } from "@/lib/runtime/refusal";
import { inTurn } from "@/lib/runtime/take-turns";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { applyTriage } from "@/lib/tickets/triage";
import { type LoadedSources, loadSources } from "./load-sources";
import { readTicket } from "./read-ticket";

/** Two are enough, unless the ticket changes during a pass. */
const MAX_PASSES = 5;

type Outcome = Pick<Digest, "reading" | "failure" | "revision">;

/** Null if the ticket was merged away or given to another customer meanwhile. What was read is then dropped. */
async function readAndStore(actor: Actor, sources: LoadedSources, model: Model): Promise<Outcome | null> {
  const { ticket, version } = sources;
  const readAt = new Date();
  const triedTools: string[] = [];
  const outcome = await readTicket(model, sources, {
    onToolCalls: (names) => triedTools.push(...names),
  }).then(
    (read) => ({ ...read, failure: null }),
    (error: unknown) => ({ reading: null, tokens: 0, failure: describeFailure(error) }),
  );

  const digest = { revision: ticket.revision, sources: version, model: model.modelId, readAt, ...outcome };
  return inWorkspace(actor, async (tx) => {
    const locked = await lockTicket(tx, ticket.id);
    const target = `ticket:${ticket.id}`;
    await recordRefusedCalls(tx, actor, target, triedTools, "no_tools_granted");
    const decision = outcome.reading ? "succeeded" : "failed";
    const reason = outcome.reading?.intent ?? "model_failure";
    await record(tx, actor, { tool: "read_ticket", target, args: version, decision, reason });
    if (locked.id !== ticket.id || (await customerChangedSince(tx, ticket))) return null;

    // A slow read must not overwrite one that began later.
    const older = lte(digests.readAt, sql`excluded.read_at`);
    const [stored] = await tx
      .insert(digests)
      .values({ ticketId: ticket.id, ...digest })
      .onConflictDoUpdate({ target: [digests.workspaceId, digests.ticketId], set: digest, setWhere: older })
      .returning({ reading: digests.reading });
    if (stored?.reading) await applyTriage(tx, actor, locked, stored.reading);
    return digest;
  });
}

/**
 * The ticket's current digest, made now if there is none. A model's failure is stored and returned, not thrown.
 * Callers take turns, so a request that arrives while the job is reading waits for it and calls no model.
 */
export async function digestTicket(actor: Actor, ticketId: string, standIn?: Model): Promise<Outcome> {
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const outcome = await digestUnlessFilesWait(actor, ticketId, standIn);
    if (outcome) return outcome;
    await readFiles(actor, ticketId);
  }
  throw new Refusal("conflict", "The ticket kept changing while it was being read. Try again.", {
    reason: "kept_changing",
  });
}

/** The same, or null at once if attachments have to be read first, which can take minutes, or if the reading was dropped. */
export function digestUnlessFilesWait(actor: Actor, ticketId: string, standIn?: Model): Promise<Outcome | null> {
  return inTurn(`digest ${actor.workspaceId} ${ticketId}`, async () => {
    const sources = await inWorkspace(actor, (tx) => loadSources(tx, ticketId));
    if (sources.files.some(awaitsReading)) return null;
    if (sources.digestIsCurrent && sources.digest?.reading) return sources.digest;
    return readAndStore(actor, sources, await modelFor(sources.workspace, standIn));
  });
}

export async function currentReading(actor: Actor, ticketId: string): Promise<Reading & { revision: number }> {
  const { reading, failure, revision } = await digestTicket(actor, ticketId);
  if (!reading) throw new Refusal("model_unavailable", `${failure} The ticket is safe, and can be worked by hand.`);
  return { ...reading, revision };
}
