import "server-only";
import { NoObjectGeneratedError } from "ai";

import { ask, tokensOf } from "@/lib/assistant/models/ask";
import type { Model } from "@/lib/assistant/models/models";

import { logRefused } from "./call-tool";
import type { Progress } from "./take-steps";
import type { ToolRun } from "./tool";

/** Gives tools their tool-less calls, and keeps the run's account of them. */
export function asker(model: Model, run: Omit<ToolRun, "ask">, progress: Progress): ToolRun["ask"] {
  const { signal } = run;
  return async (task, input) => {
    const tried: string[] = [];
    try {
      const onToolCalls = (names: string[]): void => void tried.push(...names);
      const { output, tokens } = await ask(model, task, input, { signal, onToolCalls });
      progress.tokens += tokens;
      return output;
    } catch (error) {
      if (NoObjectGeneratedError.isInstance(error) && error.usage) progress.tokens += tokensOf(error.usage);
      throw error;
    } finally {
      progress.refusedCalls += tried.length;
      await logRefused(run, tried, "no_tools_granted");
    }
  };
}
