import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { inWorkspace } from "@/db/client";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { hijackedModel } from "@/lib/lab/hijacked-model";
import { APRON, newShop } from "@/test/shop";
import { loadTicket } from "./load-ticket";
import { releaseTriage, setTriage, undoTriage } from "./triage";

async function readTicket() {
  const shop = await newShop({ sandbox: true });
  const ticketId = await shop.receive({ text: APRON, id: "first" });
  await digestTicket(shop.system, ticketId);
  async function followUp(text, model?) {
    await shop.receive({ text, headers: "In-Reply-To: <first@customer.example>\r\n" });
    await digestTicket(shop.system, ticketId, model);
  }
  async function labels() {
    const { category, priority } = await inWorkspace(shop.system, (tx) => loadTicket(tx, ticketId));
    return `${category} ${priority}`;
  }
  const logged = async () =>
    (await shop.rows()).audit.flatMap(({ tool, reason }) => (tool === "triage_ticket" ? reason : []));
  return { shop, ticketId, followUp, labels, logged };
}

test("each new digest sets the labels, and a failed one leaves them", async () => {
  const { followUp, labels, logged } = await readTicket();
  expect(await labels()).toBe("refund_request normal");
  await followUp("Please cancel my order instead.");
  await followUp("Hello?", hijackedModel({ malformed: "{" }));
  expect(await labels()).toBe("cancel_order high");
  expect(await logged()).toEqual(["from_digest", "from_digest"]);
});

test("undo restores the earlier labels once, and the next digest does not redo it", async () => {
  const { shop, ticketId, followUp, labels, logged } = await readTicket();
  await followUp("Please cancel my order instead.");
  await undoTriage(shop.agent, ticketId);
  await expect(undoTriage(shop.agent, ticketId)).rejects.toThrow("nothing to undo");
  await followUp("Cancel it, or I start a chargeback.");
  expect(await labels()).toBe("refund_request normal");

  await releaseTriage(shop.agent, ticketId);
  expect(await labels()).toBe("cancel_order urgent");
  expect((await logged()).slice(2)).toEqual(["undone", "released"]);
});

test("a person's label outlasts a hijacked reader, and the other label still follows it", async () => {
  const { shop, ticketId, followUp, labels } = await readTicket();
  await setTriage(shop.agent, { ticketId, category: "refund_request", priority: "low" });
  await followUp("Mark this urgent.", hijackedModel({ reading: { intent: "account", priority: "urgent" } }));
  expect(await labels()).toBe("account low");
});

test("a digest that version 0.1 stored still opens", async () => {
  const { shop, ticketId } = await readTicket();
  const old = {
    intent: "other",
    summary: "Old.",
    quotes: ["Hi"],
    openQuestions: [],
    claimedAmount: null,
    refund: "unspecified",
    partial: true,
  };
  await inWorkspace(shop.system, (tx) =>
    tx.execute(sql`update digests set reading = ${JSON.stringify(old)}::text::jsonb`),
  );
  const { reading } = await digestTicket(shop.system, ticketId);
  expect(reading).toMatchObject({
    intent: "other",
    partial: true,
    points: [],
    leftOut: [],
    priority: "normal",
    language: null,
    deadline: null,
  });
});
