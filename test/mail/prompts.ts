import { reveal } from "@/db/untrusted/reveal";
import { builtinModel } from "@/lib/assistant/models/builtin-model";
import { runAssistant } from "@/lib/assistant/planner/run-assistant";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { viewTicket } from "@/lib/tickets/view-ticket";

/** Has a sandbox's ticket read and answered. Returns every prompt, with the drafts that the customer could be sent. */
export async function promptsAndDrafts({ agent }, ticketId) {
  const prompts = [];
  const doGenerate = (request) => {
    prompts.push(request.prompt);
    return builtinModel.doGenerate(request);
  };
  const standIn = { ...builtinModel, doGenerate };
  await digestTicket(agent, ticketId, standIn);
  await runAssistant(agent, { ticketId, message: "draft an apology", action: "reply" }, { standIn });
  const { draft, reply } = await viewTicket(agent, ticketId);
  return JSON.stringify([prompts, [draft, reply.payload.subject, reply.payload.body].map(reveal)]);
}
