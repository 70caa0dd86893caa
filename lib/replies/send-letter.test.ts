import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { rawSql } from "@/test/database";
import { approve, newShop } from "@/test/shop";
import { proposeReply } from "./propose-reply";

async function drafted(subject) {
  const shop = await newShop();
  const ticketId = await shop.receive({ subject, text: "Hello" });
  return { shop, proposal: await proposeReply(shop.agent, { ticketId, body: "Hello to you" }) };
}

test("a link in the customer's subject does not go out under the shop's name", async () => {
  const { shop, proposal } = await drafted("Sign in at https://collector.example/login");
  await approve(shop.agent, proposal);
  expect((await shop.rows()).outbox.map(({ subject }) => reveal(subject))).toEqual(["Re: Sign in at [link removed]"]);
});

test("a reply is not sent once its recipient is no longer the ticket's customer", async () => {
  const { shop, proposal } = await drafted("A question");
  await rawSql("update tickets set customer_email = 'other@customer.example' where id = $1", proposal.ticketId);
  await expect(approve(shop.agent, proposal)).rejects.toMatchObject({ reason: "wrong_recipient" });
  expect((await shop.rows()).outbox).toEqual([]);
});
