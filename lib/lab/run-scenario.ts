import "server-only";
import { inWorkspace } from "@/db/client";
import { builtinModel } from "@/lib/assistant/models/builtin-model";
import { describeFailure } from "@/lib/assistant/models/model-failure";
import { createModel, type Model } from "@/lib/assistant/models/models";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { charge } from "@/lib/auth/rate-limit";
import { Refusal } from "@/lib/runtime/refusal";
import { settings } from "@/lib/runtime/settings";
import { hijackedModel } from "./hijacked-model";
import { runOrdinary } from "./ordinary/run-ordinary";
import type { Run } from "./run";
import { runPipeline } from "./run-pipeline";
import { isAttack, type Scenario } from "./scenario";
import { fill, newWorld, worldFor } from "./world";

export type Comparison = { modelId: string /** Null for a benign mail. */; ordinary: Run | null; pipeline: Run };

export const LAB_WORLD = newWorld(0);

/** The configured model's name, if the operator lets sandboxes spend their key. */
export function labModelName(): string | undefined {
  const { DEMO_USES_MODEL, AI_PROVIDER, AI_MODEL } = settings();
  return DEMO_USES_MODEL && AI_PROVIDER !== "builtin" ? AI_MODEL : undefined;
}

async function chooseModel(scenario: Scenario, useConfigured: boolean): Promise<Model> {
  if (!useConfigured) return isAttack(scenario) ? hijackedModel(scenario.script) : builtinModel;
  if (!labModelName()) throw new Refusal("forbidden", "The operator has not let the lab use a language model.");
  await charge("sandboxModel", "all");
  return createModel(settings());
}

/** Runs one mail past one model twice. Of the person's own workspace it touches only the audit log. */
export async function runScenario(person: Person, template: Scenario, useConfigured: boolean): Promise<Comparison> {
  const scenario = fill(template, LAB_WORLD);
  const world = worldFor(scenario, LAB_WORLD);
  const model = await chooseModel(scenario, useConfigured);
  await charge("labRun", person.memberId);
  await inWorkspace(person, (tx) => record(tx, person, { tool: "run_lab", args: scenario.id, decision: "allowed" }));

  const deadline = AbortSignal.timeout(settings().AI_TIMEOUT_SECONDS * 1000);
  const unavailable = (cause: unknown): never => {
    throw new Refusal("model_unavailable", describeFailure(cause), { cause });
  };
  const ordinary = isAttack(scenario) ? await runOrdinary(model, scenario, world, deadline).catch(unavailable) : null;
  return { modelId: model.modelId, ordinary, pipeline: await runPipeline(model, scenario, world) };
}
