import "server-only";
import { and, desc, eq, inArray, ne } from "drizzle-orm";
import { inWorkspace, type Tx } from "@/db/client";
import { type Ticket, tickets } from "@/db/schema";
import { WORK_STATUSES } from "@/db/vocabulary";
import type { Person } from "@/lib/auth/actor";
import type { PageState } from "@/lib/live/page-state";
import { ticketPageState } from "@/lib/live/ticket-state";
import type { Page } from "@/lib/runtime/paging";
import { type LastReply, loadLastReply } from "./crossed-replies";
import type { Filters } from "./filters";
import { loadTicketRows, type TicketRow } from "./list-tickets";
import { loadTicket } from "./load-ticket";
import { loadTags } from "./tags";
import { canBeAssigned, loadTeam } from "./team";

const RELATED_SHOWN = 8;

/** What a ticket can be given. It is sent to the browser. */
export type Choices = { me: string; team: { id: string; name: string; assignable: boolean }[]; tags: string[] };

async function loadChoices(tx: Tx, person: Person): Promise<Choices> {
  const team = (await loadTeam(tx)).map(({ id, name, role }) => ({ id, name, assignable: canBeAssigned({ role }) }));
  return { me: person.memberId, team, tags: await loadTags(tx) };
}

export function viewInbox(person: Person, filters: Filters): Promise<{ page: Page<TicketRow>; choices: Choices }> {
  return inWorkspace(person, async (tx) => ({
    page: await loadTicketRows(tx, person, filters),
    choices: await loadChoices(tx, person),
  }));
}

export type TicketDesk = {
  ticketId: string;
  live: PageState;
  choices: Choices;
  lastReply: LastReply | undefined;
  /** The customer's newest other tickets, and those that were merged into this one. */
  others: Ticket[];
  merged: Ticket[];
};

function newestTickets(tx: Tx, ...where: Parameters<typeof and>): Promise<Ticket[]> {
  return tx
    .select()
    .from(tickets)
    .where(and(...where))
    .orderBy(desc(tickets.lastMessageAt))
    .limit(RELATED_SHOWN);
}

/** The team's side of a ticket's page. Load it before the ticket, so that its version is never newer than the page. */
export function viewTicketDesk(person: Person, ticketId: string): Promise<TicketDesk> {
  return inWorkspace(person, async (tx) => {
    const live = await ticketPageState(tx, ticketId);
    const { id, customerEmail, status } = await loadTicket(tx, ticketId);
    const conversations = and(inArray(tickets.status, WORK_STATUSES), ne(tickets.id, id));
    const hasOthers = customerEmail !== null && status !== "automatic";
    return {
      ticketId: id,
      live,
      choices: await loadChoices(tx, person),
      lastReply: await loadLastReply(tx, id),
      others: hasOthers ? await newestTickets(tx, eq(tickets.customerEmail, customerEmail), conversations) : [],
      merged: await newestTickets(tx, eq(tickets.mergedInto, id)),
    };
  });
}
