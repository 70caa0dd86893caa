import { z } from "zod";
import { only } from "@/db/client";
import { clearConversation } from "@/lib/assistant/planner/conversation";
import { ASKING, assistantInput, runAssistant } from "@/lib/assistant/planner/run-assistant";
import { viewRuns } from "@/lib/assistant/planner/view-runs";

import { readJson } from "@/lib/http/read-body";
import { route } from "@/lib/http/route";
import { Refusal } from "@/lib/runtime/refusal";
import { runJson } from "./json";

const body = assistantInput.extend({ newConversation: z.boolean().default(false) });

export const POST = route({ ...ASKING, input: z.object({}) }, async (key, _query, request) => {
  const input = await readJson(request, body);
  if (input.newConversation) await clearConversation(key, input);
  const { reason, ...run } = await runAssistant(key, input, { signal: request.signal });
  // Once a step has shown something, such as a proposal, the caller needs to hear of it.
  if (run.failure && run.steps.every(({ shown }) => !shown)) {
    throw new Refusal(reason === "token_budget" ? "rate_limited" : "model_unavailable", run.failure, { reason });
  }
  return runJson(only(await viewRuns(key, [run])));
});
