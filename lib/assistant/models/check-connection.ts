import "server-only";
import { generateText, tool } from "ai";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { charge } from "@/lib/auth/rate-limit";
import { Refusal } from "@/lib/runtime/refusal";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { ask, callLimits, tokensOf } from "./ask";
import { builtinModel } from "./builtin-model";
import { describeFailure, modelFailure } from "./model-failure";
import { type Model, modelFor } from "./models";

const sum = z.strictObject({ sum: z.int() });

/** The desk needs two things of a model: an answer that fits a schema, and a tool call. Returns the tokens spent. */
async function tryBoth(model: Model): Promise<number> {
  const task = { name: "check_connection", instructions: "Add the numbers.", output: sum };
  const { tokens } = await ask(model, task, { numbers: [2, 3] });
  const { toolCalls, usage } = await generateText({
    model,
    prompt: "Call the tool with the sum of 2 and 3.",
    tools: { report_sum: tool({ description: "Reports a sum.", inputSchema: sum }) },
    ...callLimits(),
  });
  if (!toolCalls.some(({ invalid }) => !invalid)) {
    throw modelFailure("The model answers, but it called no tool. The assistant needs one that does.");
  }
  return tokens + tokensOf(usage);
}

/** Two small calls that hold no workspace data. Returns a sentence for the admin. */
export async function checkConnection(admin: Person): Promise<string> {
  await charge("modelCheck", admin.workspaceId);
  const model = await modelFor(await inWorkspace(admin, loadWorkspace));
  if (model === builtinModel) return "The built-in model runs in this server, and needs no connection.";
  const started = performance.now();
  const tokens = await tryBoth(model).catch((cause: unknown) => {
    throw new Refusal("model_unavailable", describeFailure(cause), { cause });
  });
  await inWorkspace(admin, (tx) => record(tx, admin, { tool: "check_model", decision: "succeeded" }));
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  return `${model.modelId} kept to a schema and called a tool, in ${seconds} s and ${tokens} tokens.`;
}
