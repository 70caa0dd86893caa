import "server-only";
import { inWorkspace } from "@/db/client";
import { type Facts, facts, type RunStep } from "@/db/schema";
import type { ToolName } from "@/db/vocabulary";
import { record, type Step } from "@/lib/audit/record";
import { type RefusedBecause, recordRefusedCalls } from "@/lib/audit/record-refused-calls";
import { lockMember } from "@/lib/auth/members";
import { can } from "@/lib/auth/permissions";
import { CUSTOMER_CHANGED, customerChangedSince } from "@/lib/mail/requester/same-customer";
import { Refusal } from "@/lib/runtime/refusal";
import { problem, type Tool, type ToolOutcome, type ToolRun } from "./tool";
import { TOOLS } from "./tools";

export const targetOfRun = ({ ticket }: Pick<ToolRun, "ticket">): string | undefined =>
  ticket ? `ticket:${ticket.id}` : undefined;

export async function logRefused(
  run: Pick<ToolRun, "caller" | "ticket">,
  names: string[],
  reason: RefusedBecause,
): Promise<void> {
  if (names.length === 0) return;
  await inWorkspace(run.caller, (tx) => recordRefusedCalls(tx, run.caller, targetOfRun(run), names, reason));
}

/** The model is out of reach or the budget is spent, which ends the run. Any other refusal is a tool's result. */
const endsRun = ({ code }: Refusal): boolean => code === "model_unavailable" || code === "rate_limited";

/** Checks one call to a granted tool against the caller's present role and the ticket's customer, logs it, and runs it. */
export async function callTool(run: ToolRun, name: ToolName, given: unknown): Promise<RunStep> {
  const tool: Tool = TOOLS[name];
  const parsed = tool.input.safeParse(given);
  const input: Facts = parsed.data ?? {};
  const event = (decision: Step["decision"], reason: string): Step => ({
    tool: name,
    target: targetOfRun(run),
    args: given,
    decision,
    reason,
  });

  const { caller, refused } = await inWorkspace(run.caller, async (tx) => {
    const caller = { ...run.caller, role: (await lockMember(tx, run.caller.memberId)).role };
    const outdated = run.ticket && (await customerChangedSince(tx, run.ticket));
    const unfit = outdated ? "customer_changed" : parsed.success ? null : "invalid_input";
    const refused = can(caller, tool.permission) ? unfit : "forbidden";
    await record(tx, caller, event(refused ? "denied" : "allowed", refused ?? "tool_call"));
    return { caller, refused };
  });
  if (refused === "forbidden") return { tool: name, input, ...problem(refused, "Your role no longer allows this.") };
  if (refused === "customer_changed") return { tool: name, input, ...problem(refused, CUSTOMER_CHANGED) };
  if (refused) return { tool: name, input, result: { problem: refused }, shown: null };

  const { result, shown } = await tool
    .run({ ...run, caller }, input)
    .catch(async (error: unknown): Promise<ToolOutcome> => {
      if (error instanceof Refusal && !endsRun(error)) return problem(error.reason, error.message);
      await inWorkspace(caller, (tx) => record(tx, caller, event("failed", "run_ended")));
      throw error;
    });
  if (typeof result.problem === "string") {
    const reason = result.problem;
    await inWorkspace(caller, (tx) => record(tx, caller, event("denied", reason)));
  }
  return { tool: name, input, result: facts.parse(result), shown };
}
