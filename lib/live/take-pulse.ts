import "server-only";
import { z } from "zod";
import { inWorkspace } from "@/db/client";
import { countWaiting } from "@/lib/approvals/list-approvals";
import type { Person } from "@/lib/auth/actor";
import { rowId } from "@/lib/runtime/inputs";
import { ticketsInput } from "@/lib/tickets/filters";
import { listTickets } from "@/lib/tickets/list-tickets";
import { inboxPageState } from "./inbox-state";
import type { PageState, Pulse } from "./page-state";
import { ticketPageState } from "./ticket-state";

export const pulseInput = z.discriminatedUnion("page", [
  ticketsInput.extend({ page: z.literal("inbox") }),
  z.object({ page: z.literal("ticket"), ticketId: rowId }),
  z.object({ page: z.literal("other") }),
]);

type PulseInput = z.infer<typeof pulseInput>;

async function stateOf(person: Person, input: PulseInput, waiting: number): Promise<PageState> {
  if (input.page === "inbox") return inboxPageState(await listTickets(person, input));
  if (input.page === "ticket") return inWorkspace(person, (tx) => ticketPageState(tx, input.ticketId));
  return { version: String(waiting), targets: [] };
}

/** What an open page asks every few seconds. It only reads, and no server remembers who is asking. */
export async function takePulse(person: Person, input: PulseInput): Promise<Pulse> {
  const waiting = await countWaiting(person);
  return { waiting, ...(await stateOf(person, input, waiting)) };
}
