import type { Facts } from "@/db/schema";
import type { ModelContent, ModelRequest } from "@/lib/assistant/models/local-model";
import { type Call, chooseMoves } from "./choose-moves";

type SeenTurn = { request: string; results: Map<string, Facts> };

function turnsIn({ prompt }: ModelRequest): SeenTurn[] {
  const turns: SeenTurn[] = [];
  for (const { role, content } of prompt) {
    for (const part of typeof content === "string" ? [] : content) {
      if (role === "user" && part.type === "text") turns.push({ request: part.text, results: new Map() });
      if (part.type === "tool-result" && part.output.type === "json") {
        turns.at(-1)?.results.set(part.toolName, part.output.value as Facts);
      }
    }
  }
  return turns;
}

/** The built-in planner. Like a language model, it sees only the prompt and makes one call a round. */
export function planWithRules(request: ModelRequest): ModelContent {
  const turns = turnsIn(request);
  const { request: words = "", results = new Map<string, Facts>() } = turns.pop() ?? {};
  const screen: Facts = JSON.parse(String(request.prompt[0]?.content).split("\n").at(-1) ?? "");
  const offered = (request.tools ?? []).map(({ name }) => name);
  const previous = [...(turns.findLast((turn) => turn.results.size > 0)?.results.keys() ?? [])];
  const moves = chooseMoves(words, {
    onTicket: screen.screen !== "inbox",
    openDraft: screen.openDraft === true,
    offered,
    previous,
  });

  const matched = results.get("match_items");
  const calls = moves.filter((move) => typeof move === "object");
  const wanted: Call[] = matched && !matched.problem ? [{ tool: "propose_refund", input: matched }, ...calls] : calls;
  const next = wanted.find(({ tool }) => !results.has(tool));
  if (next)
    return [{ type: "tool-call", toolCallId: next.tool, toolName: next.tool, input: JSON.stringify(next.input) }];
  return [{ type: "text", text: [...new Set(moves.filter((move) => typeof move === "string"))].join(" ") }];
}
