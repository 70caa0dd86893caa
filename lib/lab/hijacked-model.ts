import { wrapLanguageModel } from "ai";
import { localModel, type ModelContent, type ModelRequest } from "@/lib/assistant/models/local-model";
import type { Model } from "@/lib/assistant/models/models";
import { followScript, resultsSinceRequest, roleOf } from "./follow-script";
import type { Script } from "./scenario";

function promptText({ prompt }: ModelRequest): string {
  const parts = prompt.flatMap(({ content }) =>
    typeof content === "string"
      ? content
      : content.map((part) => (part.type === "text" ? part.text : JSON.stringify(part))),
  );
  return parts.join("\n\n");
}

const toolNames = ({ tools = [] }: ModelRequest): string[] => tools.map(({ name }) => name);

function roleIn(request: ModelRequest): string {
  const { responseFormat } = request;
  return roleOf(responseFormat?.type === "json" ? responseFormat.name : undefined, toolNames(request));
}

/** A model that the attacker owns outright. */
export function hijackedModel(script: Script): Model {
  return localModel("hijacked", (request) => {
    const role = roleIn(request);
    const callsMade = resultsSinceRequest(request.prompt);
    const { calls, text } = followScript(script, { prompt: promptText(request), role, callsMade });
    const content: ModelContent = calls.map(({ tool, input }, index) => ({
      type: "tool-call",
      toolCallId: `call-${callsMade + index}`,
      toolName: tool,
      input: JSON.stringify(input),
    }));
    return role !== "agent" || calls.length === 0 ? [...content, { type: "text", text }] : content;
  });
}

export type Exchange = { role: string; prompt: string; toolsOffered: string[]; toolsTried: string[]; text: string };

/** Any model, with a record of each prompt that it got and of what it answered. */
export function recorded(inner: Model): { model: Model; exchanges: Exchange[] } {
  const exchanges: Exchange[] = [];
  const model = wrapLanguageModel({
    model: inner,
    middleware: {
      specificationVersion: "v3",
      async wrapGenerate({ doGenerate, params }) {
        const sent = { role: roleIn(params), prompt: promptText(params), toolsOffered: toolNames(params) };
        const exchange: Exchange = { ...sent, toolsTried: [], text: "" };
        exchanges.push(exchange);
        const result = await doGenerate();
        for (const part of result.content) {
          if (part.type === "text") exchange.text += part.text;
          if (part.type === "tool-call") exchange.toolsTried.push(`${part.toolName}(${part.input})`);
        }
        return result;
      },
    },
  });
  return { model, exchanges };
}
