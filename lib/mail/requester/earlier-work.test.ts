import { expect, test } from "vitest";
import { GET } from "@/app/api/v1/tickets/[id]/route";
import { reveal } from "@/db/untrusted/reveal";
import { builtinModel } from "@/lib/assistant/models/builtin-model";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { retryFiles } from "@/lib/attachments/retry-files";
import { withFiles } from "@/lib/attachments/with-files";
import { createKey } from "@/lib/auth/create-key";
import { charge } from "@/lib/auth/rate-limit";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { proposeForward } from "@/lib/replies/propose-forward";
import { proposeReply } from "@/lib/replies/propose-reply";
import { changeTickets } from "@/lib/tickets/change-tickets";
import { mergeTickets } from "@/lib/tickets/merge-tickets";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { newDesk } from "@/test/assistant";
import { rawSql } from "@/test/database";
import { changeTo, OTHER } from "@/test/mail/change-to";
import { CUSTOMER, mail, order } from "@/test/samples";
import { APRON, approve } from "@/test/shop";

async function receiveFile({ agent }, content) {
  const raw = withFiles(mail({ text: "See the file." }), [{ name: "receipt.txt", content: Buffer.from(content) }]);
  return (await ingestMail(agent, Buffer.from(raw), "api")).ticketId;
}

/** The built-in model, with something happening during its first call. */
function interrupted(event) {
  let happened = null;
  const prompts = [];
  async function doGenerate(request) {
    prompts.push(request.prompt);
    happened ??= event();
    await happened;
    return builtinModel.doGenerate(request);
  }
  return { ...builtinModel, doGenerate, prompts };
}

test("a job under a merged ticket's id reads its files and ends", async () => {
  const desk = await newDesk({ sandbox: true });
  const gone = await receiveFile(desk, "Zqfile");
  await mergeTickets(desk.agent, { ticketIds: [desk.ticketId, gone] });
  await digestTicket(desk.system, gone);
  const { files, digestIsCurrent } = await viewTicket(desk.agent, desk.ticketId);
  expect([reveal(files[0].extract.text), digestIsCurrent]).toEqual(["Zqfile", true]);
});

test.each(['draft a reply saying "It went to Zqstreet"', "forward this to the warehouse", "prepare the refund"])(
  "a turn proposes nothing once the customer has changed: %s",
  async (request) => {
    const desk = await newDesk({ sandbox: true, text: APRON });
    await desk.load(order({ number: "#2002", email: OTHER }));
    const standIn = interrupted(() => changeTo(desk, desk.ticketId, { message: APRON.replace("1001", "2002") }));
    const { run } = await desk.ask(request, { standIn });
    expect(run.steps[0].result).toEqual({ problem: "customer_changed" });
    expect(await viewTicket(desk.agent, desk.ticketId)).toMatchObject({ reply: undefined, forwards: [], cards: [] });
  },
);

test("an earlier customer's receipt names no order", async () => {
  const desk = await newDesk({ sandbox: true });
  const ticketId = await receiveFile(desk, "Receipt\nOrder #2002\nTotal $381.00");
  await digestTicket(desk.system, ticketId);
  expect((await viewTicket(desk.agent, ticketId)).mentions.named).toHaveLength(1);
  expect((await changeTo(desk, ticketId)).mentions.named).toEqual([]);
});

test("a digest that a change of customer or a merge overtakes is made again", async () => {
  const desk = await newDesk({ sandbox: true, text: `${APRON} I live at Zqstreet.` });
  const gone = await desk.receive({ text: APRON });
  const merge = () => mergeTickets(desk.agent, { ticketIds: [desk.ticketId, gone] });
  await digestTicket(desk.system, gone, interrupted(merge));
  expect((await viewTicket(desk.agent, desk.ticketId)).digestIsCurrent).toBe(true);

  const ticketId = await desk.receive({ text: `${APRON} I live at Zqroad.` });
  await digestTicket(
    desk.system,
    ticketId,
    interrupted(() => changeTo(desk, ticketId)),
  );
  const { digest, digestIsCurrent } = await viewTicket(desk.agent, ticketId);
  expect(digestIsCurrent).toBe(true);
  expect(digest.reading.quotes.map(reveal).join()).not.toContain("apron");
});

test("the assistant refunds the next customer, though the earlier one had a proposal", async () => {
  const desk = await newDesk({ sandbox: true, text: APRON });
  await desk.load(order({ number: "#2002", email: OTHER }));
  expect((await proposeRefund(desk.agent, desk.ticketId)).outcome).toBe("proposed");
  await changeTo(desk, desk.ticketId);
  await desk.ask("refund one mug");
  const [{ proposal }] = (await viewTicket(desk.agent, desk.ticketId)).cards;
  expect(proposal).toMatchObject({ status: "pending", payload: { orderNumber: "#2002" } });
});

test("a merged ticket's runs do not outlive its customer", async () => {
  const desk = await newDesk({ sandbox: true });
  const gone = await desk.receive({ text: APRON });
  await desk.ask("show the orders of Zqdana", { on: gone });
  await mergeTickets(desk.agent, { ticketIds: [desk.ticketId, gone] });
  await changeTo(desk, desk.ticketId);
  expect(await rawSql("select id from runs where ticket_id = $1", gone)).toEqual([]);

  await desk.ask("show the orders of Zqada");
  const standIn = interrupted(() => {});
  await desk.ask("summarize", { on: gone, standIn });
  expect(new Set(JSON.stringify(standIn.prompts).match(/Zq\w+/g))).toEqual(new Set(["Zqada"]));
});

test("a sandbox's copied and retried files count as uploads", async () => {
  const desk = await newDesk({ sandbox: true });
  const ticketId = await receiveFile(desk, "Receipt");
  await digestTicket(desk.system, ticketId);
  const filesOf = (await viewTicket(desk.agent, ticketId)).thread[0].id;
  for (let used = 0; used < 20; used++) await charge("sandboxUpload", desk.agent.workspaceId);
  await retryFiles(desk.agent, ticketId);

  const failed = `jsonb_set(extract::jsonb, '{outcome}', '"failed"')`;
  await rawSql(`update attachments set extract = ${failed} where message_id = $1`, filesOf);
  await expect(retryFiles(desk.agent, ticketId)).rejects.toMatchObject({ code: "rate_limited" });
  await expect(changeTo(desk, ticketId, { filesOf })).rejects.toMatchObject({ code: "rate_limited" });
});

test("a contact's answer cannot be closed away unseen", async () => {
  const desk = await newDesk({ sandbox: true });
  const { agent, ticketId } = desk;
  const shown = async () => (await viewTicket(agent, ticketId)).ticket.lastMessageAt.getTime();
  const close = (at) =>
    changeTickets(agent, { ticketIds: [ticketId], change: "status", status: "closed", seenAt: { [ticketId]: at } });
  const forward = await proposeForward(agent, { ticketId, contactId: desk.warehouse.id, note: "Look" });
  await approve(agent, forward);
  await rawSql("update outbox set mail_id = '<f@shop.example>' where proposal_id = $1", forward.id);
  const before = await shown();
  await desk.receive({ from: "packing@shop.example", text: "Stop", headers: "In-Reply-To: <f@shop.example>\r\n" });
  expect(await close(before)).toMatchObject({ changed: 0, newMail: 1 });
  expect(await close(await shown())).toMatchObject({ changed: 1 });
});

test("the API gives only this customer's messages", async () => {
  const desk = await newDesk();
  await changeTo(desk, desk.ticketId);
  const headers = { authorization: `Bearer ${await createKey(desk.system, desk.agent.memberId, ["read"])}` };
  const response = await GET(new Request("http://localhost/", { headers }), {
    params: Promise.resolve({ id: desk.ticketId }),
  });
  expect((await response.json()).messages.map(({ text }) => text)).toEqual(["It leaks."]);
});

test("a merge refuses only the replies whose own ticket has had another customer since", async () => {
  const desk = await newDesk();
  const reply = (ticketId) => proposeReply(desk.agent, { ticketId, seenRevision: 1, body: "Hello" });
  const [first, between] = [
    await desk.receive({ from: OTHER, text: "a" }),
    await desk.receive({ from: OTHER, text: "b" }),
  ];
  await mergeTickets(desk.agent, { ticketIds: [first, between], into: between });
  await changeTo(desk, between, { customerEmail: CUSTOMER });
  await mergeTickets(desk.agent, { ticketIds: [desk.ticketId, between] });
  for (const id of [first, between]) await expect(reply(id)).rejects.toMatchObject({ reason: "customer_changed" });
  expect((await reply(desk.ticketId)).payload.to).toBe(CUSTOMER);
});
