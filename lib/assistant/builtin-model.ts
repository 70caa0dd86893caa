import { readWithRules } from "./builtin/read-with-rules";
import type { Model } from "./models";

const NO_TOKENS = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** Rules behind a model's interface, so that their output meets the same checks as a language model's. */
export const builtinModel: Model = {
  specificationVersion: "v3",
  provider: "countersign",
  modelId: "builtin",
  supportedUrls: {},
  async doGenerate({ prompt }) {
    const part = prompt.find((message) => message.role === "user")?.content[0];
    if (part?.type !== "text") throw new Error("The built-in reader takes the reader's input only.");
    return {
      content: [{ type: "text", text: JSON.stringify(readWithRules(JSON.parse(part.text))) }],
      finishReason: { unified: "stop", raw: undefined },
      usage: NO_TOKENS,
      warnings: [],
    };
  },
  doStream: () => Promise.reject(new Error("The built-in reader does not stream.")),
};
