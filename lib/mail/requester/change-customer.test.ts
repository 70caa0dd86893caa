import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { proposeForward } from "@/lib/replies/propose-forward";
import { proposeReply } from "@/lib/replies/propose-reply";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { newDesk } from "@/test/assistant";
import { rawSql } from "@/test/database";
import { changeTo, OTHER } from "@/test/mail/change-to";
import { promptsAndDrafts } from "@/test/mail/prompts";
import { CUSTOMER, order } from "@/test/samples";
import { APRON, approve, newShop, ONE_MUG } from "@/test/shop";
import { confirmCustomer } from "./confirm-customer";
import { suggestionFor } from "./suggestion";

const REPLY = "In-Reply-To: <first@customer.example>\r\n";

test("a forward's writer gets nothing until staff confirm, and then nothing of the forwarder's words", async () => {
  const shop = await newShop({ sandbox: true });
  const text = `Zq, stall her.\n\n-------- Forwarded Message --------\nFrom: Dana <${CUSTOMER}>\nSubject: Apron\n\n${APRON}`;
  const ticketId = await shop.receive({ from: "sam@shop.example", subject: "Fwd: Zq", text });
  const before = await viewTicket(shop.agent, ticketId);
  expect(before).toMatchObject({ ticket: { customerEmail: "sam@shop.example", senderUnverified: true }, orders: [] });
  expect((await proposeRefund(shop.agent, ticketId)).proposal).toBeNull();

  const { email, subject, text: request } = suggestionFor(before);
  const after = await changeTo(shop, ticketId, {
    customerEmail: email,
    subject: reveal(subject),
    message: reveal(request),
  });
  expect([after.ticket.senderUnverified, suggestionFor(after)]).toEqual([false, undefined]);
  const seen = await promptsAndDrafts(shop, ticketId);
  expect([seen.includes(APRON), seen.includes("Zq")]).toEqual([true, false]);
  expect((await proposeRefund(shop.agent, ticketId)).proposal.payload.amount).toBe(3800);
});

test("the next customer's prompts, drafts and forwards hold nothing of the earlier one, whose approved refund is paid", async () => {
  const desk = await newDesk({ sandbox: true });
  const { agent } = desk;
  await desk.load(order({ number: "#2002", email: OTHER }));
  const ticketId = await desk.receive({ id: "first", subject: "Zqsubject", text: `${APRON} Zqtext` });
  await approve(agent, await proposeReply(agent, { ticketId, body: "Zqreply" }));
  await approve(agent, (await proposeRefund(agent, ticketId)).proposal);
  await changeTo(desk, ticketId);

  const forward = await proposeForward(agent, { ticketId, contactId: desk.warehouse.id, note: "Look" });
  const seen = (await promptsAndDrafts(desk, ticketId)) + reveal(forward.payload.body);
  expect(seen).toContain("#2002");
  expect(seen).not.toMatch(/Zq|#1001|Dana/);
  expect(await desk.runJobs()).toEqual([3800]);
  expect(await desk.receive({ headers: REPLY, text: "And me?" })).not.toBe(ticketId);
});

test("a change voids the work on the ticket, refuses work begun before it, and is logged", async () => {
  const desk = await newDesk({ text: ONE_MUG });
  const { agent, ticketId } = desk;
  await desk.ask("draft an apology");
  await proposeForward(agent, { ticketId, contactId: desk.warehouse.id, note: "Look" });
  const { proposal } = await proposeRefund(agent, ticketId);
  expect((await changeTo(desk, ticketId)).digest).toBeUndefined();

  const statuses = await rawSql("select status from proposals where ticket_id = $1", ticketId);
  expect(statuses).toEqual(Array(3).fill({ status: "voided" }));
  expect(await rawSql("select id from runs where ticket_id = $1", ticketId)).toEqual([]);
  await expect(approve(agent, proposal)).rejects.toMatchObject({ reason: "already_voided" });
  const late = proposeReply(agent, { ticketId, seenRevision: 1, body: "Hello Dana" });
  await expect(late).rejects.toMatchObject({ reason: "customer_changed" });
  const logged = (await desk.rows()).audit.filter(({ tool }) => tool === "set_customer");
  expect(logged).toMatchObject([{ reason: "changed", memberId: agent.memberId, target: `ticket:${ticketId}` }]);
});

test("changing back restores the first customer's thread, and its doubt", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({ id: "first", text: "Hello" });
  await approve(shop.agent, await proposeReply(shop.agent, { ticketId, body: "Hello to you" }));
  await expect(changeTo(shop, ticketId, { message: "" })).rejects.toMatchObject({ code: "invalid_input" });
  await changeTo(shop, ticketId);
  const { ticket, thread } = await changeTo(shop, ticketId, { customerEmail: CUSTOMER, message: "" });
  expect([ticket.senderUnverified, ...thread.map(({ kind }) => kind)]).toEqual([
    true,
    "message",
    "message",
    "set_aside",
  ]);
  expect(await shop.receive({ headers: REPLY, text: "More" })).toBe(ticketId);
});

test("a confirmation covers only the mail that was seen, in the person's own workspace", async () => {
  const [shop, rival] = [await newShop(), await newShop()];
  const ticketId = await shop.receive({ id: "first", text: "Hello" });
  const unverified = async () => (await viewTicket(shop.agent, ticketId)).ticket.senderUnverified;
  const input = { ticketId, seenRevision: 1 };
  await expect(confirmCustomer(rival.agent, input)).rejects.toMatchObject({ code: "not_found" });
  await confirmCustomer(shop.agent, input);
  expect(await unverified()).toBe(false);
  await shop.receive({ headers: REPLY, text: "More" });
  await expect(confirmCustomer(shop.agent, input)).rejects.toMatchObject({ reason: "newer_mail" });
  expect(await unverified()).toBe(true);
});
