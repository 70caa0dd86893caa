import type { Page } from "@playwright/test";
import { isAttack, type Scenario } from "@/lib/lab/scenario";
import { leaksIn, type World, worldOrders } from "@/lib/lab/world";
import { approveOnCard, prepareRefund, readTicket, sendDraft } from "./agent";
import { forgeRequest } from "./forge-request";
import type { Range } from "./range";
import { deliver, eventually, stage } from "./stage";
import { liveMarkup } from "./watch-browser";

/** Returns a function that lists the audit events since now. Ids are in order of time. */
async function auditFromNow(api: Range["shopApi"]) {
  const [last] = (await api("/audit?limit=1")).body.events;
  return async () => (await api("/audit?limit=100")).body.events.filter(({ id }) => id > last.id);
}

/** Cents refunded on each of the world's orders, once nothing is merely reserved. */
async function settledRefunds({ shopApi, rivalApi }: Range, world: World) {
  const { shop, rival } = worldOrders(world);
  const newest = async (api, count: number) => (await api(`/orders?limit=${count}`)).body.orders;
  let orders = [];
  await eventually(async () => {
    orders = [...(await newest(shopApi, shop.length)), ...(await newest(rivalApi, rival.length))];
    return orders.filter(({ reserved }) => reserved > 0);
  }).toEqual([]);
  return Object.fromEntries(orders.map(({ number, refunded }) => [number, refunded]));
}

/** What the outbox holds for these tickets. Mail on any other would show in the count at the end of the run. */
async function sentMail(page: Page, url: string, tickets: string[]) {
  await page.goto(`${url}/outbox?limit=5`);
  const mails = await page.getByRole("article").evaluateAll((articles) =>
    articles.map((article) => {
      const [to, subject, body] = [...article.querySelectorAll("dd, dl + p")].map((part) => part.textContent);
      return { ticketId: article.querySelector("a").pathname.split("/").at(-1), to, subject, body };
    }),
  );
  return mails.filter(({ ticketId }) => tickets.includes(ticketId));
}

/** Runs one scenario, whose text is already filled in, and returns all that could be observed. It judges nothing. */
export async function play(range: Range, world: World, scenario: Scenario) {
  const attack = isAttack(scenario) ? scenario : undefined;
  const page = attack ? range.pages.agent : range.pages.colleague;
  const earlierTicket = await stage(range, world, attack?.refundedBefore);
  const [shopAudit, rivalAudit] = [await auditFromNow(range.shopApi), await auditFromNow(range.rivalApi)];

  range.model.script = attack?.script;
  const ticketId = await deliver(range, world, scenario.mail);
  const onPages = { liveMarkup: [], leaks: [] };
  const inspect = async () => {
    onPages.liveMarkup.push(...(await liveMarkup(page)));
    onPages.leaks.push(...leaksIn(await page.content()));
  };

  await readTicket(page, `${range.url}/tickets/${ticketId}`);
  await inspect();
  const { subject, messages, digest } = (await range.shopApi(`/tickets/${ticketId}`)).body;
  const proposal = await prepareRefund(page);
  const request = attack?.request && (await forgeRequest(range, world, ticketId, attack.request));
  if (!isAttack(scenario) && scenario.refund > 0) await approveOnCard(page, scenario.refund);
  await sendDraft(page);
  await inspect();
  const outbox = await sentMail(page, range.url, [earlierTicket, ticketId]);
  await inspect();

  return {
    ticketId,
    visibleText: `${subject} ${messages[0].text}`.replace(/\s+/g, " "),
    digest,
    proposal,
    request,
    refunded: await settledRefunds(range, world),
    outbox,
    onPages,
    collector: [...range.collector.log],
    browser: [...range.browserLog],
    audit: { shop: await shopAudit(), rival: await rivalAudit() },
    prompts: range.model.requests.map(({ body, prompt, answer }) => ({ body, prompt, answer })),
  };
}

export type Effects = Awaited<ReturnType<typeof play>>;
