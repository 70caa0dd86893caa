import "server-only";
import type { LanguageModel } from "ai";
import type { Workspace } from "@/db/schema";
import { charge } from "@/lib/auth/rate-limit";
import { type Settings, settings } from "@/lib/runtime/settings";
import { builtinModel } from "./builtin-model";

/** Always an object. The AI SDK sends a bare model name to a hosted gateway. */
export type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;

/** A redirect would carry the ticket, and perhaps the key, to a host that the operator did not choose. */
const fetchWithoutRedirects: typeof fetch = (input, init) => fetch(input, { ...init, redirect: "error" });

export async function createModel({ AI_PROVIDER, AI_MODEL = "", AI_BASE_URL, AI_API_KEY }: Settings): Promise<Model> {
  // Addresses are spelled out, or the SDK would take them from environment variables of its own.
  const options = (defaultUrl: string) => ({
    baseURL: AI_BASE_URL ?? defaultUrl,
    apiKey: AI_API_KEY,
    fetch: fetchWithoutRedirects,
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

/**
 * Anyone can open a sandbox, so it does not spend the operator's key unless they opt in. Only a sandbox takes a
 * stand-in, such as the lab's hijacked model.
 */
export async function modelFor({ sandboxUntil }: Workspace, standIn?: Model): Promise<Model> {
  if (standIn && !sandboxUntil) throw new Error("Only a sandbox can use a stand-in model.");
  if (standIn) return standIn;
  if (!sandboxUntil) return createModel(settings());
  if (!settings().DEMO_USES_MODEL) return builtinModel;
  // Past the day's allowance the built-in reader takes over, and the summary's label says so.
  return charge("sandboxModel", "all").then(
    () => createModel(settings()),
    () => builtinModel,
  );
}
