import "server-only";
import type { Tx } from "@/db/client";
import type { Actor } from "@/lib/auth/actor";
import { record } from "./record";

const MAX_LOGGED = 20;

export type RefusedBecause =
  "no_tools_granted" | "tool_not_granted" | "repeated_call" | "run_ended" | "unfinished_answer";

/** Tool calls that a model had no right to make. It chose their names, so those are logged as hashes. */
export async function recordRefusedCalls(
  tx: Tx,
  actor: Actor,
  target: string | undefined,
  names: string[],
  reason: RefusedBecause,
): Promise<void> {
  const refusal = { tool: "model_tool_call", target, decision: "denied" } as const;
  for (const args of names.slice(0, MAX_LOGGED)) await record(tx, actor, { ...refusal, args, reason });
  if (names.length > MAX_LOGGED) await record(tx, actor, { ...refusal, args: names, reason: "many_more_calls" });
}
