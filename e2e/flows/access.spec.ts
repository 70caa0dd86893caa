import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { csv, mail, order } from "../../test/samples";
import { ACTIONS, call, cardField } from "../support/actions";
import { alert, click, expect, signIn, test } from "../support/desk";
import { uploadOrders } from "../support/imports";

const PUBLIC = ["signIn", "tryDemo", "setUp"];
const TAKING_IDS = [
  "ask",
  "writeNote",
  "removeNote",
  "reviewForward",
  "writeArticle",
  "removeArticle",
  "dropContact",
  "approve",
  "decline",
  "edit",
  "prepare",
  "readAgain",
  "reviewReply",
  "setLabels",
  "undoLabels",
  "releaseLabels",
  "decodeOrders",
  "mapOrders",
  "confirmOrders",
  "resumeOrders",
  "discardOrders",
  "change",
  "merge",
  "confirmSender",
  "setCustomer",
  "notAutomatic",
  "releaseOutboxMail",
  "holdOutboxMail",
  "settleSkippedMail",
];
const TAKING_NO_IDS = [
  "clear",
  "uploadFiles",
  "testModel",
  "saveBudget",
  "saveContact",
  "create",
  "uploadMail",
  "uploadOrders",
  "save",
  "switchRole",
  "runLab",
  "connectPayments",
  "testPayments",
  "disconnectPayments",
  "reconcileNow",
  "saveReceiver",
  "connectMailIn",
  "testMailIn",
  "disconnectMailIn",
  "connectMailOut",
  "testMailOut",
  "disconnectMailOut",
];

/** A pending refund in the shop, with every field that its admin's page would send. */
async function pendingRefund(page: Page, desk, number: string) {
  await desk.shop.api("/orders/import", csv(order({ number })));
  const { ticketId } = (await desk.shop.api("/mail", mail({ text: `Please refund the apron from order ${number}.` })))
    .body;
  await desk.shop.api(`/tickets/${ticketId}/refund-proposal`, "");
  await signIn(page, desk.url, desk.shop.email);
  await uploadOrders(page, desk.url, csv(order({ number })));
  const importId = await page.locator("input[name=importId]").first().inputValue();
  await page.goto(`${desk.url}/tickets/${ticketId}`);
  const article = { title: "Returns", body: "Within 30 days." };
  const articleId = (await call(page, "writeArticle", article)).match(/[\da-f-]{36}/)[0];
  await call(page, "writeNote", { ticketId, note: "A note" });
  await call(page, "saveContact", { name: "Depot", email: `depot${number.slice(1)}@harbour.example` });
  await page.reload();
  const value = (name: string) => page.locator(`[name=${name}]`).first().inputValue();
  const [{ id: messageId }] = (await desk.shop.api(`/tickets/${ticketId}`)).body.messages;
  const others = { articleId, noteId: await value("noteId"), contactId: await value("contactId") };
  const hidden = (name: string) => cardField(page, name);
  const ids = { ticketId, proposalId: await hidden("proposalId"), orderId: await hidden("orderId") };
  const fields = {
    ...ids,
    ...others,
    messageId,
    ...article,
    seenVersion: "1",
    note: "Hello",
    message: "summarize",
    importId,
    fingerprint: await hidden("fingerprint"),
    acknowledgedSender: "on",
    reason: "No",
    "ticketIds[]": ticketId,
    change: "priority",
    seenRevision: "1",
    customerEmail: "thief@evil.example",
    subject: "Mine",
    // This shop has no mail servers, so for these two only the permission is tried.
    mailId: randomUUID(),
    skippedId: randomUUID(),
    choice: "dismiss",
    goodwill: "5",
    role: "admin",
    category: "other",
    priority: "low",
  };
  const state = async () => ({
    proposal: (await desk.shop.api(`/tickets/${ticketId}/refund-proposal`, "")).body.proposal?.id,
    taken: (await desk.shop.api("/orders")).body.orders
      .filter((row) => row.number === number)
      .map((row) => row.refunded + row.reserved)[0],
  });
  return { fields, state, untouched: { proposal: ids.proposalId, taken: 0 } };
}

test("these tests know every server action", () => {
  expect(ACTIONS.map(([, { exportedName }]) => exportedName).sort()).toEqual(
    [...PUBLIC, ...TAKING_IDS, ...TAKING_NO_IDS, "signOut"].sort(),
  );
});

test("every action, route and page treats another workspace's ids as missing", async ({ page, desk }) => {
  const { fields, state, untouched } = await pendingRefund(page, desk, "#8001");
  await signIn(page, desk.url, desk.rival.email);
  const missing = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, /Id(s\[\])?$/.test(name) ? randomUUID() : value]),
  );
  for (const name of TAKING_IDS) {
    const own = name === "releaseOutboxMail" ? { seen: "held" } : {};
    const answer = await call(page, name, { ...fields, ...own });
    expect(answer, name).toMatch(/^There is no such/);
    expect(answer, name).toBe(await call(page, name, { ...missing, ...own }));
  }

  // The rival's own ticket, from the same customer, does not reach the shop's order either.
  const own = (await desk.rival.api("/mail", mail({ text: "Hello" }))).body.ticketId;
  expect(await call(page, "edit", { ...fields, ticketId: own })).toBe("There is no such order.");

  for (const [suffix, body] of [[""], ["/digest", ""], ["/refund-proposal", ""]]) {
    const foreign = await desk.rival.api(`/tickets/${fields.ticketId}${suffix}`, body);
    expect(foreign.status).toBe(404);
    expect(foreign).toEqual(await desk.rival.api(`/tickets/${missing.ticketId}${suffix}`, body));
  }
  expect((await desk.rival.api("/tickets?q=8001")).body.tickets).toEqual([]);
  expect((await desk.rival.api("/orders")).body.orders).toEqual([]);
  for (const path of [
    `knowledge/${fields.articleId}`,
    `tickets/${fields.ticketId}`,
    `orders/${fields.orderId}`,
    `orders/import/${fields.importId}`,
    `customers/${fields.orderId}`,
    `tickets/${fields.ticketId}/customer`,
    `messages/${fields.messageId}`,
    `messages/${fields.messageId}/source`,
    `live?page=ticket&ticketId=${fields.ticketId}`,
  ])
    expect((await page.goto(`${desk.url}/${path}`))?.status(), path).toBe(404);
  expect(await state()).toEqual(untouched);
});

test("a viewer and a stranger can change nothing", async ({ page, desk }) => {
  const { fields, state, untouched } = await pendingRefund(page, desk, "#8002");
  await signIn(page, desk.url, "viewer@harbour.example");
  for (const name of [...TAKING_IDS, ...TAKING_NO_IDS]) {
    expect(await call(page, name, fields), name).toMatch(/does not have the permission|demo sandbox only/);
  }
  await page.goto(`${desk.url}/settings`);
  await expect(page).toHaveURL(/\/inbox$/);

  await page.context().clearCookies();
  for (const name of [...TAKING_IDS, ...TAKING_NO_IDS])
    expect(await call(page, name, fields), name).toMatch(/^\/login/);
  for (const path of [
    "inbox",
    "approvals",
    "orders",
    "orders/import",
    "outbox",
    "audit",
    "settings",
    "settings/assistant",
    "inbox/briefing",
    "knowledge",
    "knowledge/new",
    `knowledge/${fields.articleId}`,
    "settings/payments",
    "settings/mail",
    "settings/senders",
    `messages/${fields.messageId}`,
    `tickets/${fields.ticketId}/customer`,
    "refunds",
    "tickets/new",
    `tickets/${fields.ticketId}`,
    `orders/${fields.orderId}`,
    `customers/${fields.ticketId}`,
  ]) {
    await page.goto(`${desk.url}/${path}`);
    await expect(page).toHaveURL(/\/login$/);
  }
  for (const path of [
    "live?page=inbox",
    "inbox/search?q=apron",
    "refunds/export",
    `messages/${fields.messageId}/source`,
    `attachments/${fields.messageId}/0`,
  ])
    expect((await fetch(`${desk.url}/${path}`)).status, path).toBe(401);
  expect(await state()).toEqual(untouched);
});

test("20 simultaneous approval requests pay once", async ({ page, desk }) => {
  const { fields, state } = await pendingRefund(page, desk, "#8003");
  const answers = await Promise.all(
    Array.from({ length: 20 }, () => call(page, "approve", { ...fields, amount: "99999" })),
  );
  expect(answers.filter((answer) => answer === "Refund approved.")).toHaveLength(1);
  expect((await state()).taken).toBe(3800);
});

test("a cookie is worthless after signing out", async ({ page, context, desk }) => {
  await signIn(page, desk.url, desk.shop.email);
  const stolen = await context.cookies();
  await click(page, "Sign out");
  await page.waitForURL("**/login");
  await context.addCookies(stolen);
  await page.goto(`${desk.url}/inbox`);
  await expect(page).toHaveURL(/\/login$/);
});

test("guessing passwords is throttled, whatever address the client claims", async ({ page, desk }) => {
  for (let attempt = 1; attempt <= 11; attempt++) {
    await page.setExtraHTTPHeaders({
      "x-forwarded-for": `client-${attempt}`,
      "x-countersign-client": `client-${attempt}`,
    });
    await signIn(page, desk.url, "nobody@harbour.example", `guess ${attempt}`);
    await expect(alert(page)).toContainText(
      attempt <= 10 ? "The email or the password is wrong." : "Too many sign-in attempts",
    );
  }
});
