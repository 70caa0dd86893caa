import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { BRIEFING_SECTIONS } from "@/db/schema";
import { INTENTS } from "@/db/vocabulary";
import { chooseBriefing } from "@/lib/briefing/choose-briefing";
import { defineTool, problem } from "../tool";

export const briefInbox = defineTool({
  description:
    "Shows a briefing of the open tickets with their summaries. Use every section for an overview. intent narrows it.",
  activity: "Assembling the briefing",
  permission: "desk:read",
  input: z.strictObject({
    sections: z.array(z.enum(BRIEFING_SECTIONS)).min(1).max(BRIEFING_SECTIONS.length),
    intent: z.enum(INTENTS).nullable(),
  }),
  async run({ caller }, input) {
    const sections = await inWorkspace(caller, (tx) => chooseBriefing(tx, input.sections, input.intent, caller));
    return {
      result: Object.fromEntries(sections.map(({ name, total }) => [name, total])),
      shown: { kind: "briefing", sections },
    };
  },
});

export const showListedTicket = defineTool({
  description: "Shows the digest of one ticket from the previous briefing, by its number there.",
  activity: "Opening the digest",
  permission: "desk:read",
  input: z.strictObject({ number: z.int().min(1).max(1000) }),
  async run({ earlier }, { number }) {
    const shown = earlier.flatMap(({ steps }) => steps).findLast(({ shown }) => shown?.kind === "briefing")?.shown;
    const listed = shown?.kind === "briefing" ? shown.sections.flatMap(({ ticketIds }) => ticketIds) : [];
    const ticketId = listed[number - 1];
    if (!ticketId) return problem("not_listed", `The last briefing has no ticket ${number}.`);
    return { result: { shown: true }, shown: { kind: "digest", ticketId } };
  },
});
