import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { beforeWorkspace, inWorkspace } from "@/db/client";
import { rootCause } from "@/lib/runtime/log-error";
import { settings } from "@/lib/runtime/settings";
import { rawSql } from "@/test/database";
import { approve, newShop } from "@/test/shop";
import { APRON_2, MUG_2, newStripeShop, stripe } from "@/test/stripe/shop";
import { viewConnection } from "./accounts";
import { connectStripe } from "./connect-stripe";
import { disconnectStripe } from "./disconnect-stripe";
import { testConnection } from "./test-connection";

const stored = ({ admin }) => rawSql("select * from payment_accounts where workspace_id = $1", admin.workspaceId);

test("credentials are stored encrypted, open in no other workspace, and are erased on disconnecting", async () => {
  const [shop, rival] = [await newStripeShop(), await newStripeShop()];
  const [row] = await stored(shop);
  const everything = JSON.stringify([
    row,
    Buffer.from(row.credentials, "base64url").toString("latin1"),
    (await shop.rows()).audit,
  ]);
  expect(everything).not.toContain(shop.account.secretKey);
  expect(everything).not.toContain(shop.account.signingSecret);

  const copy = "update payment_accounts set credentials = $2, stripe_id = $3 where workspace_id = $1";
  await rawSql(copy, rival.admin.workspaceId, row.credentials, row.stripe_id);
  await expect(testConnection(rival.admin)).rejects.toMatchObject({ reason: "credentials_unusable" });

  await testConnection(shop.admin);
  await disconnectStripe(shop.admin);
  expect(await stored(shop)).toMatchObject([{ credentials: null }]);
});

test("the database lets no refund change its account, and the system role read no credentials", async () => {
  const { admin } = await newShop();
  const failures = await Promise.all([
    inWorkspace(admin, (tx) => tx.execute(sql`update refunds set account_id = null`)).catch(rootCause),
    inWorkspace(admin, (tx) => tx.execute(sql`update payment_accounts set stripe_id = ''`)).catch(rootCause),
    beforeWorkspace((tx) => tx.execute(sql`select credentials from payment_accounts`)).catch(rootCause),
  ]);
  for (const { message } of failures) expect(message).toMatch(/permission denied/);
});

test.each([
  ["key_refused", () => "sk_test_madeUpForThisTest"],
  ["permission_missing", (account) => account.issueKey("rk_test", ["POST refunds"])],
  ["permission_missing", (account) => account.issueKey("rk_test", ["GET events"])],
])("a key that will not do is not stored, nor repeated: %s", async (reason, keyFor) => {
  const shop = await newStripeShop({ connected: false });
  const key = keyFor(shop.account);
  const refusal = await shop.connect(shop.account, key).catch((error) => error);
  expect(refusal).toMatchObject({ reason });
  expect(refusal.message).not.toContain(key.slice(-4));
  expect(await stored(shop)).toEqual([]);
});

test("a live key is refused on the embedded database, before it is sent anywhere", async ({ onTestFinished }) => {
  const shop = await newStripeShop({ connected: false });
  const live = stripe.openAccount("live");
  await expect(shop.connect(live)).rejects.toMatchObject({ reason: "live_key_on_embedded" });
  expect(live.requests).toEqual([]);

  settings().DATABASE_URL = "postgres://only-its-presence-counts";
  onTestFinished(() => Object.assign(settings(), { DATABASE_URL: undefined }));
  await shop.connect(live);
  expect(await viewConnection(shop.admin)).toMatchObject({ live: true });
});

test("a sandbox cannot connect", async () => {
  const account = stripe.openAccount();
  const { admin } = await newShop({ sandbox: true });
  await expect(connectStripe(admin, account)).rejects.toMatchObject({ reason: "sandbox" });
  expect(account.requests).toEqual([]);
});

test("connecting leaves an approved ledger refund with the ledger, and voids what was proposed for it", async () => {
  const shop = await newStripeShop({ connected: false });
  await shop.queue();
  const open = await shop.propose(MUG_2);
  await shop.connect();
  await expect(approve(shop.admin, open)).rejects.toMatchObject({ reason: "already_voided" });
  expect(await shop.runJobs()).toEqual([3800]);
  expect(shop.paid()).toEqual([]);
});

test("a proposal that outlives its provider cannot be approved", async () => {
  const shop = await newStripeShop();
  const open = await shop.propose(APRON_2);
  await rawSql("update payment_accounts set credentials = null where workspace_id = $1", open.workspaceId);
  await expect(approve(shop.admin, open)).rejects.toMatchObject({ reason: "provider_changed" });
});

test("a refund in flight survives a change to a restricted key, and is paid once", async () => {
  const shop = await newStripeShop();
  const { refund } = await shop.queue();
  shop.account.faults = ["500_paid"];
  await shop.work();
  shop.account.keys.clear();
  await shop.connect(shop.account, shop.account.issueKey("rk_test", ["GET account"]));
  expect(await shop.work()).toEqual([]);
  expect(await refund()).toMatchObject({ status: "succeeded" });
  expect(shop.paid()).toEqual([3800]);
});

test("disconnecting cancels what was not sent, and what was waits for its own account", async () => {
  const shop = await newStripeShop();
  const sent = await shop.queue();
  shop.account.faults = ["500_paid"];
  await shop.work();
  const unsent = await shop.queue(MUG_2);
  const other = stripe.openAccount();
  other.charges.push(shop.charge);
  await expect(shop.connect(other)).rejects.toMatchObject({ reason: "other_account" });

  await disconnectStripe(shop.admin);
  expect(await shop.runJobs()).toEqual([]);
  await shop.connect(other);
  expect(await shop.runJobs()).toEqual([]);
  expect(other.refunds).toEqual([]);
  expect(await unsent.refund()).toMatchObject({ cancelReason: "provider_disconnected" });
  expect(await sent.refund()).toMatchObject({ status: "unknown" });

  await disconnectStripe(shop.admin);
  await shop.connect();
  await shop.work();
  expect(await sent.refund()).toMatchObject({ status: "succeeded" });
  expect(shop.paid()).toEqual([3800]);
});
