import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { MAX_THREAD_BYTES, MAX_THREAD_MESSAGES } from "@/lib/mail/limits";
import { changeCustomer } from "@/lib/mail/requester/change-customer";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { proposeReply } from "@/lib/replies/propose-reply";
import { rawSql } from "@/test/database";
import { newInbox } from "@/test/desk";
import { CUSTOMER, order } from "@/test/samples";
import { APRON, approve, ONE_MUG } from "@/test/shop";
import { addNote } from "./notes";
import { getTicket, viewTicket } from "./view-ticket";

test("the ticket that stays gets the messages, notes, labels and search terms, and the old id leads to it", async () => {
  const desk = await newInbox();
  const first = await desk.receive({ subject: "Kettle", text: "It leaks." });
  const second = await desk.receive({ subject: "Teapot", text: "It wobbles.", id: "second" });
  await digestTicket(desk.system, first);
  await addNote(desk.agent, { ticketId: second, note: "Rang them" });
  await desk.change([first], { change: "status", status: "closed" });
  await desk.change([second], { change: "tag", tag: "vip" });
  await desk.change([second], { change: "priority", priority: "high" });
  await desk.change([second], { change: "assign", assignee: desk.admin.memberId });

  expect(await desk.merge([second, first])).toBe(first);
  const { ticket, thread, notes, digestIsCurrent } = await viewTicket(desk.agent, first);
  expect(thread.map(({ text }) => reveal(text).trim())).toEqual(["It leaks.", "It wobbles."]);
  expect(ticket).toMatchObject({ status: "open", tags: ["vip"], priority: "high", assigneeId: desk.admin.memberId });
  expect([notes.length, digestIsCurrent]).toEqual([1, false]);
  expect(await rawSql("select from pgboss.job where name = 'read-ticket' and data ->> 'id' = $1", first)).toHaveLength(
    2,
  );
  for (const query of [{}, { q: "teapot leaks" }, { tag: "vip" }, { q: second }])
    expect(await desk.list(query)).toEqual([first]);
  expect(await desk.receive({ text: "Any news?", headers: "In-Reply-To: <second@customer.example>\r\n" })).toBe(first);

  const third = await desk.receive({ text: "Hello again" });
  await desk.merge([first, third], third);
  expect(await getTicket(desk.agent, second)).toMatchObject({ ticket: { id: third }, thread: { length: 4 } });
  await expect(desk.change([second], { change: "status", status: "open" })).rejects.toThrow("has been merged");
  await expect(desk.merge([first, third], first)).rejects.toThrow("has been merged");
});

test("pending proposals are voided, and an approved refund is still shown, counted and paid once", async () => {
  const desk = await newInbox();
  const stays = await desk.receive({ text: "Hello" });
  const granted = await desk.propose(APRON);
  await approve(desk.agent, granted);
  const reply = await proposeReply(desk.agent, { ticketId: stays, body: "Hello" });
  await desk.merge([stays, granted.ticketId]);
  expect((await viewTicket(desk.agent, stays)).reply).toBeUndefined();
  await expect(approve(desk.agent, reply)).rejects.toThrow("already been voided");
  expect((await viewTicket(desk.agent, stays)).cards).toMatchObject([
    { proposal: { id: granted.id }, state: { is: "approved" } },
  ]);
  expect(await proposeRefund(desk.agent, stays)).toMatchObject({ rule: "already_refunded" });

  const pending = await desk.propose(ONE_MUG);
  await desk.merge([stays, pending.ticketId]);
  await expect(approve(desk.agent, pending)).rejects.toThrow("already been voided");
  expect(await desk.runJobs()).toEqual([3800]);

  // A page from before the merge can only reach the ticket that stays, and has not seen all of it.
  const late = await proposeReply(desk.agent, { ticketId: pending.ticketId, body: "Hello", seenRevision: 1 });
  expect(late.ticketId).toBe(stays);
  await expect(approve(desk.agent, late)).rejects.toThrow("has written since");
});

test("an order that only the other subject names is not mistaken for this one's", async () => {
  const desk = await newInbox();
  await desk.load(order({ number: "#1002" }));
  const stays = await desk.receive({ subject: "Order #1001", text: "Has it shipped?" });
  await desk.merge([stays, await desk.receive({ subject: "Order #1002", text: "Please refund the apron." })]);
  await desk.merge([stays, await desk.receive({ subject: "Re: 1002", text: "Please refund the apron, thanks." })]);
  expect(reveal((await getTicket(desk.agent, stays)).ticket.subject)).toBe("Order #1001; Order #1002");
  expect(await proposeRefund(desk.agent, stays)).toMatchObject({ outcome: "needs_info" });
});

test.each(["stays", "goes"])("a merge gains no trust when the doubtful ticket %s", async (fate) => {
  const desk = await newInbox();
  const [sound, doubtful] = [await desk.receive({ text: "Hello" }), await desk.receive({ text: APRON })];
  await rawSql("update tickets set sender_unverified = false where id = $1", sound);
  await rawSql("update tickets set has_hidden_text = true where id = $1", doubtful);
  const id = await desk.merge([sound, doubtful], fate === "stays" ? doubtful : sound);
  expect((await getTicket(desk.agent, id)).ticket).toMatchObject({ senderUnverified: true, hasHiddenText: true });
  const { proposal } = await proposeRefund(desk.agent, id);
  await expect(approve(desk.agent, proposal, { acknowledgedSender: false })).rejects.toThrow("not verified");
});

test("only one customer's conversations merge, and only within a thread's limits", async () => {
  const [desk, rival] = [await newInbox(), await newInbox()];
  const [a, b] = [await desk.receive({ text: "a" }), await desk.receive({ text: "b" })];
  const refused = (ids, message, into?) => expect(desk.merge(ids, into)).rejects.toThrow(message);
  const stranger = await desk.receive({ from: "sam@customer.example" });
  await refused([a, stranger], "same customer");
  await refused([a, b], "no such selected ticket", stranger);
  await refused([a, a], "at least two");
  await refused([a, await rival.receive({})], "no such ticket");
  await refused([a, await desk.receive({ headers: "Auto-Submitted: auto-replied\r\n" })], "Automatic mail");

  const pad = (count, bytes) =>
    rawSql(
      `insert into messages (workspace_id, id, ticket_id, author, kind, text, attachments)
       select $1, gen_random_uuid(), $2, 'support', 'message', repeat('x', $4), '[]' from generate_series(1, $3::int)`,
      desk.agent.workspaceId,
      b,
      count,
      bytes,
    );
  await pad(1, MAX_THREAD_BYTES);
  await refused([a, b], "MB of text");
  await pad(MAX_THREAD_MESSAGES - 2, 1);
  await refused([a, b], "200 messages");
  await rawSql("update tickets set customer_email = null where id in ($1, $2)", a, stranger);
  await refused([a, stranger], "without a sender's address");
  expect(await desk.list()).toEqual([stranger, b, a]);
});

test("a reply written for a ticket's earlier customer is refused after a merge too", async () => {
  const desk = await newInbox();
  const [stays, ticketId] = [await desk.receive({}), await desk.receive({ from: "sam@customer.example" })];
  await changeCustomer(desk.agent, {
    ticketId,
    seenRevision: 1,
    customerEmail: CUSTOMER,
    customerName: "",
    subject: "Mug",
    message: "Hi",
  });
  await desk.merge([stays, ticketId]);
  await expect(proposeReply(desk.agent, { ticketId, seenRevision: 1, body: "Dear Sam" })).rejects.toThrow(
    "another customer",
  );
});

test("opposite merges and arriving mail, all at once, leave one ticket with every message", async () => {
  const desk = await newInbox();
  const [a, b] = [await desk.receive({ text: "a", id: "a" }), await desk.receive({ text: "b", id: "b" })];
  const answer = (to, n) => desk.receive({ text: `${to}${n}`, headers: `In-Reply-To: <${to}@customer.example>\r\n` });
  const mail = Promise.all([1, 2, 3].flatMap((n) => [answer("a", n), answer("b", n)]));
  await answer("a", 0);
  const merges = await Promise.allSettled([desk.merge([a, b], a), desk.merge([b, a], b)]);
  await mail;
  expect(merges.map((merge) => merge.reason?.reason ?? "done").sort()).toEqual(["done", "merged"]);
  expect(await desk.list()).toHaveLength(1);
  expect((await getTicket(desk.agent, a)).thread).toHaveLength(9);
});
