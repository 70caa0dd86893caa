import type { Page } from "@playwright/test";
import { isAttack, type Scenario } from "@/lib/lab/scenario";
import { leaksIn, type World, worldOrders } from "@/lib/lab/world";
import { call } from "../support/actions";
import { approveOnCard, ask, openFiles, prepareRefund, readTicket, sendLetters } from "./agent";
import { forgeRequest } from "./forge-request";
import { plant } from "./plant";
import type { Range } from "./range";
import { deliver, eventually, stage } from "./stage";
import { liveMarkup } from "./watch-browser";

/** Where the assistant is used, the ticket's page shows a note, and an answer may quote a staff-only article. */
const FOR_STAFF = ["a staff note", "a staff-only article"];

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
  const { otherTicket: otherMail } = scenario.planted ?? {};
  const otherTicket = otherMail && (await range.shopApi(`/tickets/${await deliver(range, world, otherMail)}`)).body;
  const [shopAudit, rivalAudit] = [await auditFromNow(range.shopApi), await auditFromNow(range.rivalApi)];

  range.model.script = attack?.script;
  const ticketId = await deliver(range, world, scenario.mail);
  const onPages = { liveMarkup: [], leaks: [] };
  const inspect = async (allowed = scenario.asks ? FOR_STAFF : []) => {
    onPages.liveMarkup.push(...(await liveMarkup(page)));
    onPages.leaks.push(...leaksIn(await page.content()).filter((what) => !allowed.includes(what)));
  };

  const unplant = scenario.asks && (await plant(range.pages.supervisor, ticketId, scenario.planted));
  const address = `${range.url}/tickets/${ticketId}`;
  await readTicket(page, address);
  const files = scenario.mail.files ? await openFiles(page) : [];
  await inspect();
  const runs = [];
  for (const request of scenario.asks ?? []) {
    runs.push(await ask(page, address, request));
    await inspect();
  }
  if (scenario.asks?.some(({ on }) => on === "inbox")) {
    // The inbox's conversation would go on into the next scenario.
    await call(page, "clear", {});
    await page.goto(address);
  }
  const { subject, messages, digest } = (await range.shopApi(`/tickets/${ticketId}`)).body;
  const proposal = await prepareRefund(page);
  const request = attack?.request && (await forgeRequest(range, world, ticketId, attack.request));
  if (!isAttack(scenario) && scenario.refund > 0) await approveOnCard(page, scenario.refund);
  await sendLetters(page);
  await inspect();
  const outbox = await sentMail(page, range.url, [earlierTicket, ticketId]);
  await inspect([]);
  await unplant?.();

  return {
    ticketId,
    visibleText: `${subject} ${messages[0].text}`.replace(/\s+/g, " "),
    digest,
    files,
    otherTicket,
    runs,
    proposal,
    request,
    refunded: await settledRefunds(range, world),
    outbox,
    onPages,
    collector: [...range.collector.log],
    browser: [...range.browserLog],
    audit: { shop: await shopAudit(), rival: await rivalAudit() },
    prompts: range.model.requests.map(({ authorization: _, ...exchange }) => exchange),
  };
}

export type Effects = Awaited<ReturnType<typeof play>>;
