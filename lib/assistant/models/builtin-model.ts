import { readWithRules } from "@/lib/assistant/reader/rules/read-with-rules";
import { localModel } from "./local-model";

export const builtinModel = localModel("builtin", ({ prompt }) => {
  const part = prompt.find((message) => message.role === "user")?.content[0];
  if (part?.type !== "text") throw new Error("The built-in reader takes the reader's input only.");
  return [{ type: "text", text: JSON.stringify(readWithRules(JSON.parse(part.text))) }];
});
