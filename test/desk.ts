import { changeInput, changeTickets } from "@/lib/tickets/change-tickets";
import { listTickets, ticketsInput } from "@/lib/tickets/list-tickets";
import { mergeInput, mergeTickets } from "@/lib/tickets/merge-tickets";
import { newShop } from "./shop";

/** A shop, and its agent's everyday work as the forms and the API would ask for it. */
export async function newInbox() {
  const shop = await newShop();
  const page = (query: object, by = shop.agent) => listTickets(by, ticketsInput.parse(query));
  return {
    ...shop,
    page,
    list: async (query = {}, by = shop.agent) => (await page(query, by)).rows.map(({ id }) => id),
    change: async (ticketIds: string[], fields: object) =>
      changeTickets(shop.agent, changeInput.parse({ ticketIds, ...fields })),
    merge: async (ticketIds: string[], into?: string) =>
      mergeTickets(shop.agent, mergeInput.parse({ ticketIds, into })),
  };
}
