import { answerWithRules } from "@/lib/assistant/answerer/answer-with-rules";
import { draftWithRules } from "@/lib/assistant/drafter/draft-with-rules";
import { matchWithRules } from "@/lib/assistant/matcher/match-with-rules";
import { planWithRules } from "@/lib/assistant/planner/rules/plan-with-rules";
import { readWithRules } from "@/lib/assistant/reader/rules/read-with-rules";
import { localModel } from "./local-model";

/** The rules for each tool-less task, by the task's name. */
export const RULES: Record<string, (input: never) => object> = {
  read_ticket: readWithRules,
  match_items: matchWithRules,
  answer_question: answerWithRules,
  draft_reply: draftWithRules,
};

/** English rules and extraction, with no language model. It gets the same prompts as one, and meets the same checks. */
export const builtinModel = localModel("builtin", (request) => {
  if (request.responseFormat?.type !== "json") return planWithRules(request);
  const rules = RULES[request.responseFormat.name ?? ""];
  const part = request.prompt.find((message) => message.role === "user")?.content[0];
  if (!rules || part?.type !== "text") throw new Error("The built-in model has no rules for this task.");
  return [{ type: "text", text: JSON.stringify(rules(JSON.parse(part.text) as never)) }];
});

export function modelLabel(modelId: string): string {
  return modelId === builtinModel.modelId ? "the built-in model (rules, no language model)" : modelId;
}
