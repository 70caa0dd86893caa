import "server-only";
import {
  type CallSettings,
  type Experimental_DownloadFunction,
  generateText,
  type LanguageModelUsage,
  Output,
} from "ai";
import type { z } from "zod";
import { settings } from "@/lib/runtime/settings";
import { checkFinish } from "./model-failure";
import type { Model } from "./models";

/** One job for a model that holds no tools, and may therefore read outsiders' text. */
export type Task<Schema extends z.ZodType> = {
  name: string;
  /** These make an honest model useful. No guarantee depends on their being obeyed. */
  instructions: string;
  output: Schema;
};

export type CallOptions = { signal?: AbortSignal | undefined; onToolCalls?: ((names: string[]) => void) | undefined };

type CallLimits = CallSettings & { experimental_download: Experimental_DownloadFunction };

export function tokensOf({ inputTokens = 0, outputTokens = 0 }: LanguageModelUsage): number {
  return inputTokens + outputTokens;
}

/** What every call shares: a deadline, retries that wait as long as the provider asks, and no downloads. */
export function callLimits(signal?: AbortSignal): CallLimits {
  const deadline = AbortSignal.timeout(settings().AI_TIMEOUT_SECONDS * 1000);
  return {
    maxOutputTokens: 8000,
    maxRetries: 2,
    abortSignal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    experimental_download: async (requests) => {
      if (requests.length > 0) throw new Error("A model call downloads nothing.");
      return [];
    },
  };
}

/** The quarantined call. It has no way to offer a tool, and the answer must fit the task's schema. */
export async function ask<Schema extends z.ZodType>(
  model: Model,
  { name, instructions, output }: Task<Schema>,
  input: object,
  { signal, onToolCalls }: CallOptions = {},
): Promise<{ output: z.output<Schema>; tokens: number }> {
  const result = await generateText({
    model,
    system: instructions,
    prompt: JSON.stringify(input),
    output: Output.object<z.output<Schema>>({ name, schema: output as z.ZodType<z.output<Schema>> }),
    // Left to itself, the SDK gets JSON from some Anthropic models by giving them a tool.
    providerOptions: { anthropic: { structuredOutputMode: "outputFormat" } },
    onStepFinish: ({ toolCalls }) => onToolCalls?.(toolCalls.map(({ toolName }) => toolName)),
    ...callLimits(signal),
  });
  checkFinish(result.finishReason);
  return { output: result.output, tokens: tokensOf(result.usage) };
}
