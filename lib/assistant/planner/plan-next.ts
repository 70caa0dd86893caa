import "server-only";
import { type FinishReason, generateText, type ModelMessage, tool } from "ai";
import { type Facts, facts } from "@/db/schema";
import { type Untrusted, untrusted } from "@/db/untrusted/untrusted";
import type { ToolName } from "@/db/vocabulary";
import { callLimits, tokensOf } from "@/lib/assistant/models/ask";

import type { Model } from "@/lib/assistant/models/models";
import type { Turn } from "./tool";
import { TOOLS } from "./tools";

const INSTRUCTIONS = `You assist an agent at a shop's support desk. Do what they ask with the tools, each at most once. You never see mail, names or articles: the agent sees each tool's full output, so do not repeat it. Refunds, replies and forwards are only proposed; the agent approves them on a card. Propose a refund before drafting the reply about it. Finish with at most one short sentence, and say so if no tool fits.`;

const MAX_SAID_CHARS = 1000;

export type ToolCall = { name: string; input: unknown };

/**
 * Written afresh for every call, from requests and validated steps. The SDK's own loop would send back the model's
 * prose, its call ids and its malformed arguments, and any of those can carry an instruction.
 */
function transcript(turns: Turn[]): ModelMessage[] {
  return turns.flatMap(({ request, steps }, turn): ModelMessage[] => [
    { role: "user", content: request },
    ...steps.flatMap(({ tool: toolName, input, result }, step): ModelMessage[] => {
      // Nine letters and digits, the one form that every server accepts.
      const call = { toolName, toolCallId: `call${String(turn * 100 + step).padStart(5, "0")}` };
      return [
        { role: "assistant", content: [{ type: "tool-call", ...call, input }] },
        { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "json", value: result } }] },
      ];
    }),
    // Some servers want the roles to alternate.
    ...(turn < turns.length - 1 ? [{ role: "assistant" as const, content: "Finished." }] : []),
  ]);
}

/** The only model call that holds tools. They are offered without `execute`, so nothing runs until `callTool` allows it. */
export async function planNext(
  model: Model,
  { granted, screen, turns }: { granted: ToolName[]; screen: Facts; turns: Turn[] },
  signal: AbortSignal,
): Promise<{ calls: ToolCall[]; says: Untrusted; tokens: number; finishReason: FinishReason }> {
  const offered = granted.map((name) => [
    name,
    tool({ description: TOOLS[name].description, inputSchema: TOOLS[name].input }),
  ]);
  const { toolCalls, text, usage, finishReason } = await generateText({
    model,
    system: `${INSTRUCTIONS}\n${JSON.stringify(facts.parse(screen))}`,
    messages: transcript(turns),
    tools: Object.fromEntries(offered),
    ...callLimits(signal),
  });

  return {
    calls: toolCalls.map(({ toolName, input }) => ({ name: toolName, input })),
    says: untrusted(text.trim().slice(0, MAX_SAID_CHARS)),
    tokens: tokensOf(usage),
    finishReason,
  };
}
