import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { signature } from "@/test/stripe/account";
import { newStripeShop } from "@/test/stripe/shop";
import { receiveWebhook } from "./receive-webhook";

const post = (workspaceId, body, header) =>
  receiveWebhook(workspaceId, Buffer.from(body), header).then(
    () => "accepted",
    (error) => error.message,
  );

test("only fresh bytes signed with this workspace's secret are accepted, and refusals cannot flood the log", async () => {
  const [shop, rival] = [await newStripeShop(), await newStripeShop()];
  const { workspaceId } = shop.admin;
  shop.account.refund(shop.charge, 1000);
  const [{ body, signature: genuine }] = shop.account.webhooks();
  const refusals = [
    await post(workspaceId, body, ""),
    await post(workspaceId, JSON.stringify(JSON.parse(body)), genuine),
    await post(workspaceId, body, signature(body, rival.account.signingSecret)),
    await post(workspaceId, body, signature(body, shop.account.signingSecret, Math.floor(Date.now() / 1000) - 600)),
    await post(randomUUID(), body, genuine),
  ];
  expect(new Set(refusals)).toEqual(new Set(["The signature does not match this address."]));
  await shop.work();
  expect(await shop.balance()).toMatchObject({ refunded: 0 });
  expect((await shop.rows()).audit.filter(({ tool }) => tool === "receive_webhook")).toMatchObject([
    { decision: "denied" },
  ]);

  expect(await post(workspaceId, body, genuine)).toBe("accepted");
  await shop.work();
  expect(await shop.balance()).toMatchObject({ refunded: 1000 });
});

test("a burst of webhooks about one payment makes one look at Stripe", async () => {
  const shop = await newStripeShop();
  shop.account.refund(shop.charge, 1000);
  await shop.hear(([event]) => Array(5).fill(event));
  expect(shop.account.requests.filter(({ call }) => call === "GET refunds")).toHaveLength(1);
});

test("a signed event is believed in nothing: a stolen signing secret releases no refund", async () => {
  const shop = await newStripeShop();
  const { refund, execute } = await shop.queue();
  await execute();
  shop.account.emit("refund.failed", { ...shop.account.refunds[0], status: "failed" });
  shop.account.emit("customer.created", { id: "cus_1" });
  expect(await shop.hear()).toEqual([]);
  expect(await refund()).toMatchObject({ status: "succeeded" });
});
