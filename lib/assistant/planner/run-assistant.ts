import "server-only";
import { eq } from "drizzle-orm";
import { v7 } from "uuid";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { type Run, runs, type Workspace } from "@/db/schema";
import { ASSISTANT_ACTIONS } from "@/db/vocabulary";
import { describeFailure } from "@/lib/assistant/models/model-failure";
import { type Model, modelFor } from "@/lib/assistant/models/models";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { charge } from "@/lib/auth/rate-limit";
import { assertSameCustomer } from "@/lib/mail/requester/same-customer";
import { typedText } from "@/lib/runtime/inputs";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { after } from "@/lib/runtime/time";
import { lockTicket } from "@/lib/tickets/load-ticket";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { asker } from "./asker";
import { targetOfRun } from "./call-tool";
import { conversationInput, forgetOldRuns, keyOf, loadConversation } from "./conversation";
import { grantTools } from "./grants";
import { refundWords } from "./refund-words";
import { loadRunTicket, type RunTicket } from "./run-ticket";
import { type Progress, takeSteps } from "./take-steps";

export const MAX_REQUEST_CHARS = 2000;

export const assistantInput = conversationInput.extend({
  message: typedText(MAX_REQUEST_CHARS),
  action: z.enum(ASSISTANT_ACTIONS, `must be one of ${ASSISTANT_ACTIONS.join(", ")}`).default("anything"),
});

export const ASKING = { tool: "ask_assistant", permission: "assistant:ask", input: assistantInput } as const;

type Input = z.infer<typeof assistantInput>;

export type RunOptions = {
  /** Cancels the run. Steps already taken stand. */
  signal?: AbortSignal;
  onActivity?: (text: string) => void;
  standIn?: Model;
};

type Screen = { earlier: Run[]; ticket: RunTicket | null; workspace: Workspace };

async function loadScreen(tx: Tx, caller: Caller, { ticketId, message }: Input): Promise<Screen> {
  const earlier = await loadConversation(tx, caller, ticketId);
  const words = refundWords({ request: message, earlier });
  const ticket = ticketId ? await loadRunTicket(tx, caller, ticketId, words) : null;
  return { earlier, ticket, workspace: await loadWorkspace(tx) };
}

type Ending = Pick<Run, "status" | "failure"> & { reason: string };

function endingOf(error: unknown, cancelled: boolean): Ending {
  if (cancelled) return { status: "cancelled", failure: null, reason: "cancelled" };
  const reason = error instanceof Refusal ? error.reason : "model_failure";
  return { status: "failed", failure: describeFailure(error), reason };
}

/** Serves one typed request. A model's failure or a cancellation is stored and returned, not thrown. */
export async function runAssistant(who: Caller, input: Input, options: RunOptions = {}): Promise<Run & Ending> {
  const caller = { ...who, runId: v7() };
  await charge("assistantRun", caller.memberId);
  const { earlier, ticket, workspace } = await inWorkspace(caller, (tx) => loadScreen(tx, caller, input));
  const granted = grantTools(caller, ticket !== null, input.action);
  if (granted.length === 0) throw new Refusal("forbidden", "Your permissions leave the assistant no tool for this.");
  const model = await modelFor(workspace, options.standIn);

  const timeLimit = settings().AI_TIMEOUT_SECONDS * 3000;
  const event = { tool: ASKING.tool, target: targetOfRun({ ticket }), args: input.message };
  const started = await inWorkspace(caller, async (tx) => {
    if (ticket) {
      // A change of customer deletes the ticket's runs, and this one must not be stored just after that.
      await lockTicket(tx, ticket.id);
      await assertSameCustomer(tx, ticket);
    }
    await forgetOldRuns(tx);
    await record(tx, caller, { ...event, decision: "allowed", reason: ticket ? input.action : "inbox" });
    const ids = { id: caller.runId, memberId: caller.memberId, keyId: keyOf(caller), ticketId: ticket?.id };
    const terms = { request: input.message, tools: granted, model: model.modelId, deadline: after(timeLimit) };
    return only(
      await tx
        .insert(runs)
        .values({ ...ids, ...terms, steps: [] })
        .returning(),
    );
  });

  const signal = AbortSignal.any([AbortSignal.timeout(timeLimit), ...(options.signal ? [options.signal] : [])]);
  const progress: Progress = { steps: [], says: null, refusedCalls: 0, tokens: 0 };
  const run = {
    caller,
    ticket,
    earlier,
    signal,
    request: input.message,
    modelId: model.modelId,
    standIn: options.standIn,
  };
  const loop = { model, granted, progress, onActivity: options.onActivity ?? (() => {}) };
  const { reason, ...ending } = await takeSteps({ ...run, ask: asker(model, run, progress) }, loop).then(
    (): Ending => ({ status: "finished", failure: null, reason: "finished" }),
    (error: unknown) => endingOf(error, options.signal?.aborted ?? false),
  );

  await inWorkspace(caller, async (tx) => {
    await tx
      .update(runs)
      .set({ ...progress, ...ending })
      .where(eq(runs.id, started.id));
    await record(tx, caller, { ...event, decision: ending.status === "finished" ? "succeeded" : "failed", reason });
  });
  return { ...started, ...progress, ...ending, reason };
}
