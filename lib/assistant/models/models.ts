import "server-only";
import { type LanguageModel, wrapLanguageModel } from "ai";
import type { Workspace } from "@/db/schema";
import { charge } from "@/lib/auth/rate-limit";
import { type Settings, settings } from "@/lib/runtime/settings";
import { withinBudget } from "./budget";
import { builtinModel } from "./builtin-model";
import { providerFetch } from "./provider-fetch";

/** Always an object. The AI SDK sends a bare model name to a hosted gateway. */
export type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;

export async function createModel({ AI_PROVIDER, AI_MODEL = "", AI_BASE_URL, AI_API_KEY }: Settings): Promise<Model> {
  // Addresses are spelled out, or the SDK would take them from environment variables of its own.
  const options = (defaultUrl: string) => ({
    baseURL: AI_BASE_URL ?? defaultUrl,
    apiKey: AI_API_KEY,
    fetch: providerFetch,
  });
  switch (AI_PROVIDER) {
    case "builtin":
      return builtinModel;
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return createAnthropic(options("https://api.anthropic.com/v1"))(AI_MODEL);
    }
    case "openai": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // Chat completions, because the Responses API stores each request unless told not to.
      return createOpenAI(options("https://api.openai.com/v1")).chat(AI_MODEL);
    }
    case "openai-compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...options(""), name: AI_PROVIDER, supportsStructuredOutputs: true })(AI_MODEL);
    }
  }
}

/** Anyone can open a sandbox, so it does not spend the operator's key unless they opt in. */
export function usesLanguageModel({ sandboxUntil }: Workspace): boolean {
  const { AI_PROVIDER, DEMO_USES_MODEL } = settings();
  return AI_PROVIDER !== "builtin" && (!sandboxUntil || DEMO_USES_MODEL);
}

/** The model for one run, held to the workspace's budget. Only a sandbox takes a stand-in, such as the lab's. */
export async function modelFor(workspace: Workspace, standIn?: Model): Promise<Model> {
  if (standIn && !workspace.sandboxUntil) throw new Error("Only a sandbox can use a stand-in model.");
  if (standIn) return standIn;
  if (!usesLanguageModel(workspace)) return builtinModel;
  const model = wrapLanguageModel({ model: await createModel(settings()), middleware: withinBudget(workspace) });
  if (!workspace.sandboxUntil) return model;
  // Past the day's allowance the built-in model takes over, and the label on its work says so.
  return charge("sandboxModel", "all").then(
    () => model,
    () => builtinModel,
  );
}
