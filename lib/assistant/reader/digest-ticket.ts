import "server-only";
import { lte, sql } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { type Digest, digests, type Reading } from "@/db/schema";
import { describeFailure } from "@/lib/assistant/models/model-failure";
import { type Model, modelFor } from "@/lib/assistant/models/models";
import { record } from "@/lib/audit/record";
import { recordRefusedCalls } from "@/lib/audit/record-refused-calls";
import type { Actor } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { applyTriage } from "@/lib/tickets/triage";
import { type LoadedSources, loadSources } from "./load-sources";
import { readTicket } from "./read-ticket";

type Outcome = Pick<Digest, "reading" | "failure" | "revision">;

// Shared across bundles, so that a request which arrives while the job is reading waits for it and calls no model.
const shared = globalThis as { countersignReads?: Map<string, Promise<void>> };
shared.countersignReads ??= new Map();
const underWay = shared.countersignReads;

async function readAndStore(actor: Actor, sources: LoadedSources, model: Model): Promise<Outcome> {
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
  await inWorkspace(actor, async (tx) => {
    const locked = await lockTicket(tx, ticket.id);
    // A slow read must not overwrite one that began later.
    const older = lte(digests.readAt, sql`excluded.read_at`);
    const [stored] = await tx
      .insert(digests)
      .values({ ticketId: ticket.id, ...digest })
      .onConflictDoUpdate({ target: [digests.workspaceId, digests.ticketId], set: digest, setWhere: older })
      .returning({ reading: digests.reading });
    const target = `ticket:${ticket.id}`;
    await recordRefusedCalls(tx, actor, target, triedTools, "no_tools_granted");
    const decision = outcome.reading ? "succeeded" : "failed";
    const reason = outcome.reading?.intent ?? "model_failure";
    await record(tx, actor, { tool: "read_ticket", target, args: version, decision, reason });
    if (stored?.reading) await applyTriage(tx, actor, locked, stored.reading);
  });
  return digest;
}

/** The ticket's current digest, made now if there is none. A model's failure is stored and returned, not thrown. */
export async function digestTicket(actor: Actor, ticketId: string, standIn?: Model): Promise<Outcome> {
  const key = `${actor.workspaceId} ${ticketId}`;
  const turn = (underWay.get(key) ?? Promise.resolve()).then(async () => {
    const sources = await inWorkspace(actor, (tx) => loadSources(tx, ticketId));
    if (sources.digestIsCurrent && sources.digest?.reading) return sources.digest;
    return readAndStore(actor, sources, await modelFor(sources.workspace, standIn));
  });
  const release = (): void => {
    if (underWay.get(key) === finished) underWay.delete(key);
  };
  const finished: Promise<void> = turn.then(release, release);
  underWay.set(key, finished);
  return turn;
}

export async function currentReading(actor: Actor, ticketId: string): Promise<Reading & { revision: number }> {
  const { reading, failure, revision } = await digestTicket(actor, ticketId);
  if (!reading) throw new Refusal("model_unavailable", `${failure} The ticket is safe, and can be worked by hand.`);
  return { ...reading, revision };
}
