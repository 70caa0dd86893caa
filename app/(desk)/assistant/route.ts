import { ASKING, runAssistant } from "@/lib/assistant/planner/run-assistant";
import { streamedAction } from "@/lib/http/streamed-action";

export const POST = streamedAction(ASKING, runAssistant);
