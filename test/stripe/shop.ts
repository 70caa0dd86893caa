import { reveal } from "@/db/untrusted/reveal";
import { listOrders } from "@/lib/orders/load-orders";
import { connectStripe } from "@/lib/payments/connect-stripe";
import { receiveWebhook } from "@/lib/payments/receive-webhook";
import { reconcile } from "@/lib/payments/reconcile";
import { syncIfRequested } from "@/lib/payments/sync-payment";
import { executeRefund } from "@/lib/refunds/execute-refund";
import { settings } from "@/lib/runtime/settings";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { rawSql } from "../database";
import { order } from "../samples";
import { approve, newShop } from "../shop";
import { startStripe } from "./stand-in";

// One for the process, and never unset: test files share a database, so any later worker may find these accounts.
const shared = globalThis as { testStripe?: ReturnType<typeof startStripe> };
shared.testStripe ??= startStripe();
export const stripe = await shared.testStripe;
process.env.STRIPE_API_URL = stripe.url;
settings().STRIPE_API_URL = stripe.url;

export const TOTAL = 38_100;
export const APRON_2 = "Please refund the apron from order #2002.";
export const MUG_2 = "Please refund one mug from order #2002.";

const HANDLERS = { reconcile, "sync-payment": syncIfRequested, "execute-refund": executeRefund };

/** A shop with order #2002 paid at the stand-in. Its order #1001 was paid some other way. */
export async function newStripeShop({ connected = true, charged = {}, ordered = {} } = {}) {
  const shop = await newShop();
  const { workspaceId } = shop.admin;
  const account = stripe.openAccount();
  const charge = account.pay(TOTAL, "usd", charged);
  const exportOrder = (more = {}) =>
    shop.load(order({ number: "#2002", payment: charge.payment_intent, ...ordered, ...more }));
  await exportOrder();
  const connect = (to = account, secretKey = to.secretKey) =>
    connectStripe(shop.admin, { secretKey, signingSecret: to.signingSecret });

  /** Runs this shop's queued jobs once each, and those that they queue. Returns the errors. */
  async function work() {
    const jobs = await rawSql(
      "delete from pgboss.job where data->>'workspaceId' = $1 returning name, data->>'id' as id",
      workspaceId,
    );
    const errors = [];
    for (const { name, id } of jobs) await HANDLERS[name]?.(shop.system, id).catch((error) => errors.push(error));
    return jobs.length > 0 ? [...errors, ...(await work())] : [];
  }

  async function deliver(arrange?) {
    for (const { body, signature } of account.webhooks(arrange))
      await receiveWebhook(workspaceId, Buffer.from(body), signature);
  }

  async function queue(text = APRON_2) {
    const proposal = await shop.propose(text, shop.admin);
    await approve(shop.admin, proposal);
    const refund = async () => (await shop.rows()).refunds.find(({ proposalId }) => proposalId === proposal.id);
    const { id } = await refund();
    const view = () => viewTicket(shop.admin, proposal.ticketId);
    const draft = async () => reveal((await view()).draft);
    return { id, proposal, refund, view, draft, execute: () => executeRefund(shop.system, id) };
  }

  if (connected) await connect().then(work);
  return {
    ...shop,
    ...{ account, charge, exportOrder, connect, work, deliver, queue },
    hear: (arrange?) => deliver(arrange).then(work),
    reconcile: () => reconcile(shop.system).then(work),
    paid: () => account.standing(charge).map(({ amount }) => amount),
    balance: async () =>
      (await listOrders(shop.admin, { limit: 9 })).rows.find(({ number }) => number === "#2002").balance,
  };
}
