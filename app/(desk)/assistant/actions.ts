"use server";

import { clearConversation, conversationInput } from "@/lib/assistant/planner/conversation";
import { ASKING, runAssistant } from "@/lib/assistant/planner/run-assistant";
import { action } from "@/lib/http/action";

/** For a form that is sent before its script has loaded. After that, ./route.ts streams the same run. */
export const ask = action(ASKING, async (person, input) => {
  await runAssistant(person, input);
});

export const clear = action(
  { tool: "clear_conversation", permission: "assistant:ask", input: conversationInput },
  clearConversation,
);
