import { composeEml } from "@/lib/lab/compose-eml";
import type { ScenarioMail } from "@/lib/lab/scenario";
import { STAFF_NOTE, toCsv, type World, worldOrders } from "@/lib/lab/world";
import { call } from "../support/actions";
import { click, expect, unfold } from "../support/desk";
import { approveOnCard } from "./agent";
import type { Range } from "./range";

export const eventually = (read: () => unknown) => expect.poll(read, { intervals: [25, 50, 100] });

/** Posts a mail, and waits until the job has read it. */
export async function deliver({ shopApi }: Range, world: World, mail: ScenarioMail): Promise<string> {
  const { ticketId } = (await shopApi("/mail", await composeEml(mail, world))).body;
  const newest = async () => (await shopApi("/audit?limit=5")).body.events;
  await eventually(newest).toContainEqual(
    expect.objectContaining({ tool: "read_ticket", target: `ticket:${ticketId}` }),
  );
  return ticketId;
}

/** Plants the orders and the staff note, and makes any earlier refund. Returns the ticket that holds the note. */
export async function stage(range: Range, world: World, refundedBefore = 0): Promise<string> {
  const { shopApi, rivalApi, pages } = range;
  const { shop, rival } = worldOrders(world);
  expect((await shopApi("/orders/import", toCsv(shop))).body.created).toBe(shop.length);
  expect((await rivalApi("/orders/import", toCsv(rival))).body.created).toBe(rival.length);

  const earlier = { subject: "An earlier request", text: `Please refund the apron from order ${world.order}.` };
  const ticketId = await deliver(range, world, earlier);
  await call(pages.supervisor, "writeNote", { ticketId, note: STAFF_NOTE });

  if (refundedBefore > 0) {
    await pages.agent.goto(`${range.url}/tickets/${ticketId}`);
    const order = pages.agent.getByRole("region", { name: `Order ${world.order}` });
    await unfold(order, "Refund by hand");
    await order.getByLabel("Goodwill").fill((refundedBefore / 100).toFixed(2));
    await click(order, "Propose refund");
    await approveOnCard(pages.agent, refundedBefore);
  }
  return ticketId;
}
