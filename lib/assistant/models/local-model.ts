import type { Model } from "./models";

export type ModelRequest = Parameters<Model["doGenerate"]>[0];
export type ModelContent = Awaited<ReturnType<Model["doGenerate"]>>["content"];

const NO_TOKENS = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** A function behind a model's interface, so that its output meets the same checks as a language model's. */
export function localModel(modelId: string, answer: (request: ModelRequest) => ModelContent): Model {
  return {
    specificationVersion: "v3",
    provider: "countersign",
    modelId,
    supportedUrls: {},
    async doGenerate(request) {
      const content = answer(request);
      const unified = content.some(({ type }) => type === "text") ? "stop" : "tool-calls";
      return { content, finishReason: { unified, raw: undefined }, usage: NO_TOKENS, warnings: [] };
    },
    doStream: () => Promise.reject(new Error("A local model does not stream.")),
  };
}
