import "server-only";

import type { Run } from "@/db/schema";
import type { ToolName } from "@/db/vocabulary";
import { checkFinish, modelFailure, REFUSED, UNFINISHED } from "@/lib/assistant/models/model-failure";
import type { Model } from "@/lib/assistant/models/models";

import { Refusal } from "@/lib/runtime/refusal";
import { callTool, logRefused } from "./call-tool";
import { planNext, type ToolCall } from "./plan-next";
import type { ToolRun } from "./tool";
import { TOOLS } from "./tools";

const MAX_ROUNDS = 8;
const MAX_STEPS = 10;

/** What a run has come to so far. It is stored however the run ends. */
export type Progress = Pick<Run, "steps" | "says" | "refusedCalls" | "tokens">;

type Loop = { model: Model; granted: ToolName[]; progress: Progress; onActivity: (text: string) => void };

/** A tool runs once a request. Only a call with malformed arguments may be tried again. */
function hasRun(name: ToolName, { steps }: Progress): boolean {
  return steps.some(({ tool, result }) => tool === name && result.problem !== "invalid_input");
}

async function makeCalls(run: ToolRun, calls: ToolCall[], { granted, progress, onActivity }: Loop): Promise<void> {
  const grantedAs = (call: ToolCall): ToolName | undefined => granted.find((name) => name === call.name);
  const foreign = calls.filter((call) => !grantedAs(call)).map(({ name }) => name);
  progress.refusedCalls += foreign.length;
  await logRefused(run, foreign, "tool_not_granted");

  const repeated: string[] = [];
  let reached = 0;
  try {
    for (const call of calls) {
      run.signal.throwIfAborted();
      reached += 1;
      const name = grantedAs(call);
      if (!name) continue;
      if (hasRun(name, progress) || progress.steps.length >= MAX_STEPS) repeated.push(name);
      else {
        onActivity(TOOLS[name].activity);
        progress.steps.push(await callTool(run, name, call.input));
      }
    }
  } finally {
    // A model can end the run itself, with a malformed answer, and that must not hide its other calls.
    await logRefused(run, repeated, "repeated_call");
    await logRefused(
      run,
      calls.slice(reached).flatMap((call) => grantedAs(call) ?? []),
      "run_ended",
    );
  }
}

/** Asks the planner and makes its calls, until a round brings no new step. */
export async function takeSteps(run: ToolRun, loop: Loop): Promise<void> {
  const { model, granted, progress } = loop;
  const screen = run.ticket?.facts ?? { screen: "inbox" };
  const turns = [...run.earlier, { request: run.request, steps: progress.steps }];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    run.signal.throwIfAborted();
    const { calls, says, tokens, finishReason } = await planNext(model, { granted, screen, turns }, run.signal);
    progress.tokens += tokens;
    if (UNFINISHED[finishReason])
      await logRefused(
        run,
        calls.map(({ name }) => name),
        "unfinished_answer",
      );
    checkFinish(finishReason);
    const before = progress.steps.length;
    await makeCalls(run, calls, loop);
    if (progress.steps.length > before) continue;
    if (before + calls.length + says.length === 0) throw modelFailure(REFUSED);
    progress.says = says.length > 0 ? says : null;
    return;
  }
  throw new Refusal("model_unavailable", `The model had not finished after ${MAX_ROUNDS} rounds, and was stopped.`, {
    reason: "too_many_steps",
  });
}
