import { expect, test } from "vitest";
import { proposeReply } from "@/lib/replies/propose-reply";
import { listTickets, ticketsInput } from "@/lib/tickets/list-tickets";
import { rawSql } from "@/test/database";
import { CUSTOMER, mail } from "@/test/samples";
import { approve, newShop } from "@/test/shop";
import { ingestMail } from "./ingest-mail";

const REPLY = "In-Reply-To: <first@customer.example>\r\n";
const list = (person, query) => listTickets(person, ticketsInput.parse(query));

test("simultaneous deliveries make one ticket, and a reused Message-ID drops nothing", async () => {
  const shop = await newShop();
  const deliveries = await Promise.all([1, 2, 3, 4].map(() => shop.receive({ id: "same", text: "Hello" })));
  expect(new Set(deliveries).size).toBe(1);
  expect(await shop.receive({ id: "same", text: "Something else" })).not.toBe(deliveries[0]);
});

test("a reply joins a ticket only from its customer, in its workspace", async () => {
  const [shop, other] = [await newShop(), await newShop()];
  const ticketId = await shop.receive({ id: "first", text: "Hello" });
  expect(await shop.receive({ headers: REPLY, text: "More", from: CUSTOMER.toUpperCase() })).toBe(ticketId);
  expect(await shop.receive({ headers: REPLY, text: "More", from: "stranger@outside.example" })).not.toBe(ticketId);
  expect(await other.receive({ headers: REPLY, text: "More" })).not.toBe(ticketId);
});

test("the source is kept byte for byte, NUL included", async () => {
  const { agent } = await newShop();
  const source = Buffer.from(mail({ text: "before\0after" }));
  await ingestMail(agent, source);
  const [row] = await rawSql("select source from raw_mails where workspace_id = $1", agent.workspaceId);
  expect(Buffer.from(row.source)).toEqual(source);
});

test("a reply goes to From, never to Reply-To or Cc, and only after the click", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({
    text: "Hello",
    headers: "Reply-To: a@outside.example\r\nCc: b@outside.example\r\n",
  });
  const proposal = await proposeReply(shop.agent, { ticketId, body: "Hello to you" });
  expect((await shop.rows()).outbox).toEqual([]);
  await approve(shop.agent, proposal);
  expect((await shop.rows()).outbox).toMatchObject([{ recipient: CUSTOMER }]);
});

test("an automatic reply is kept apart and cannot be answered", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({ text: "I am away.", headers: "Auto-Submitted: auto-replied\r\n" });
  expect((await list(shop.agent, {})).rows).toEqual([]);
  expect((await list(shop.agent, { status: "automatic" })).rows).toMatchObject([{ id: ticketId }]);
  await expect(proposeReply(shop.agent, { ticketId, body: "Hello" })).rejects.toMatchObject({ reason: "no_recipient" });
});

test("search matches the start of every word, and pages cover each ticket once", async () => {
  const shop = await newShop();
  const ids = [];
  for (const text of ["Café cups chipped", "Cups are lovely", "100% of 'it' -- broke"])
    ids.unshift(await shop.receive({ text }));
  const found = async (q) => (await list(shop.agent, { q })).rows.map(({ id }) => id);
  expect(await found("CUP cafe")).toEqual([ids[2]]);
  expect(await found("100% 'it' --")).toEqual([ids[0]]);
  expect(await found("%")).toEqual([]);

  const first = await list(shop.agent, { limit: 2 });
  const second = await list(shop.agent, { limit: 2, cursor: first.nextCursor });
  expect([...first.rows, ...second.rows].map(({ id }) => id)).toEqual(ids);
  expect(second.nextCursor).toBeNull();
});

test("a thread that has grown past its limit goes on in a new ticket", async () => {
  const shop = await newShop();
  const ids = [await shop.receive({ id: "first", text: "Hello" })];
  for (let index = 0; index < 6; index++)
    ids.push(await shop.receive({ headers: REPLY, text: "many words\n".repeat(45_000) }));
  expect(ids.map((id) => id === ids[0])).toEqual([true, true, true, true, true, true, false]);
});
