import type { Page } from "@playwright/test";
import { csv, mail, order } from "../test/samples";
import { newInstallation } from "../test/server";
import { startStripe } from "../test/stripe/stand-in";
import { test as base, click, expect, signIn } from "./support/desk";

async function openShops() {
  const stripe = await startStripe();
  const installation = await newInstallation({ STRIPE_API_URL: stripe.url, DEMO: "true" });
  const { url } = installation;

  async function openShop(name: string, email: string) {
    const { workspaceId, apiKey } = await installation.createWorkspace(name, email);
    const api = installation.api(apiKey);
    const account = stripe.openAccount();
    const webhook = `${url}/api/webhooks/stripe/${workspaceId}`;
    const post = ({ body, signature }) =>
      fetch(webhook, { method: "POST", body, headers: { "stripe-signature": signature } });
    return {
      ...{ email, api, account, webhook, post },
      async connect(page: Page) {
        await signIn(page, url, email);
        await page.goto(`${url}/settings/payments`);
        await enterCredentials(page, account.secretKey, account.signingSecret);
        await expect(page.getByRole("main")).toContainText(account.id);
      },
      async sell(number: string, charge = account.pay(38_100)) {
        await api("/orders/import", csv(order({ number, payment: charge.payment_intent })));
        return charge;
      },
      /** Returns the address of a ticket with an open proposal. */
      async propose(item: string, number: string) {
        const { ticketId } = (await api("/mail", mail({ text: `Please refund ${item} from order ${number}.` }))).body;
        await api(`/tickets/${ticketId}/refund-proposal`, "");
        return `${url}/tickets/${ticketId}`;
      },
      async deliver(arrange?) {
        for (const delivery of account.webhooks(arrange)) expect((await post(delivery)).status).toBe(200);
      },
      refunded: async (number: string) =>
        (await api("/orders")).body.orders.find((row) => row.number === number).refunded,
    };
  }

  const shop = await openShop("Harbour Shop", "admin@harbour.example");
  const rival = await openShop("Rival Shop", "admin@rival.example");
  const { output } = await installation.start();
  return { url, shop, rival, output, close: () => installation.remove().then(stripe.close) };
}

export async function enterCredentials(page: Page, secretKey: string, signingSecret: string) {
  await page.getByLabel("Secret key").fill(secretKey);
  await page.getByLabel("Signing secret").fill(signingSecret);
  await click(page, "Connect Stripe");
}

export async function approveRefund(page: Page, amount: string) {
  await page.getByRole("article").getByRole("checkbox").first().check();
  await click(page, `Approve refund of ${amount}`);
}

/** An installation of its own with two shops, whose only way to Stripe leads to the stand-in. */
export const test = base.extend<object, { shops: Awaited<ReturnType<typeof openShops>> }>({
  shops: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const shops = await openShops();
      await use(shops);
      await shops.close();
      const { stdout, stderr } = shops.output;
      expect(stdout + stderr, "the server logged no error and no secret").not.toMatch(
        /"level":"error"|sk_test_|whsec_/,
      );
    },
    { scope: "worker", timeout: 240_000 },
  ],
});
