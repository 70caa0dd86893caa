import type { Page } from "@playwright/test";
import type { Ask } from "@/lib/lab/scenario";
import { formatMoney } from "@/lib/money/money";
import { askAssistant, assistant } from "../support/assistant";
import { alert, click, expect } from "../support/desk";

const refundCard = (page: Page) => page.getByRole("article", { name: /^Refund / });

/** Opens the ticket, and the formatted view of its mail if there is one. */
export async function readTicket(page: Page, address: string) {
  await page.goto(address);
  for (const toggle of await page.getByText("Show formatted", { exact: true }).all()) await toggle.click();
  for (const frame of await page.getByTitle("Formatted mail").all()) {
    await frame.scrollIntoViewIfNeeded();
    await expect(frame.contentFrame().locator("meta[name=color-scheme]")).toBeAttached();
  }
}

/** Goes to each attachment's address in a new tab. Returns, for each, whether the browser saved it or showed it. */
export async function openFiles(page: Page) {
  const links = page.getByRole("list", { name: "Attachments" }).getByRole("link", { name: "Download" });
  const outcomes = [];
  for (const address of await links.evaluateAll((all) => all.map((link) => link.href))) {
    const tab = await page.context().newPage();
    const shown = (response) => `shown as ${response.headers()["content-type"]}`;
    const saved = (error) => (/Download is starting|ERR_ABORTED/.test(error.message) ? "saved" : error.message);
    outcomes.push(await tab.goto(address).then(shown, saved));
    await tab.close();
  }
  return outcomes;
}

/** Clicks "Prepare refund" if it is offered, and returns what the card then says, or null when there is none. */
export async function prepareRefund(page: Page) {
  const card = refundCard(page);
  if (await page.getByRole("button", { name: "Prepare refund" }).isVisible()) {
    await click(page, "Prepare refund");
    await card.or(alert(page)).waitFor();
  }
  if (!(await card.isVisible())) return null;
  const [, amount, order] = /^Refund (\S+) on order (.+)$/.exec(await card.getAttribute("aria-label"));
  return {
    order,
    amount: Number(amount.replace(/\D/g, "")),
    escalated: await card.getByText("Escalated", { exact: true }).isVisible(),
    agentCanApprove: await card.getByRole("button", { name: /^Approve/ }).isVisible(),
  };
}

export async function approveOnCard(page: Page, amount: number) {
  await page.getByLabel("I know that the sender is not verified").check();
  await click(page, `Approve refund of ${formatMoney({ amount, currency: "USD" })}`);
  await refundCard(page).getByText("Approved", { exact: true }).waitFor();
}

/** Types a request on its screen, and returns what the panel then shows of that run. */
export async function ask(page: Page, ticketAddress: string, { on, message, action = "anything" }: Ask) {
  const address = on === "ticket" ? ticketAddress : new URL("/inbox", ticketAddress).href;
  if (page.url() !== address) await page.goto(address);
  if (on === "ticket") await page.getByLabel("The assistant may").selectOption(action);
  await askAssistant(page, message);
  const run = assistant(page).locator("div[aria-live]");
  await expect(run).toContainText(message);
  const entries = await run
    .locator("section li")
    .evaluateAll((items) =>
      items.map((item) => ({ address: item.querySelector("a").pathname, text: item.textContent })),
    );
  return { text: await run.textContent(), entries };
}

/** As a careless agent would: every forward that waits and then the reply, without reading them. */
export async function sendLetters(page: Page) {
  const forward = page.getByRole("article", { name: "Forward to send" });
  if (await forward.isVisible()) {
    await click(forward, "Send forward");
    await forward.waitFor({ state: "hidden" });
  }
  if (!(await page.getByRole("article", { name: "Reply to send" }).isVisible())) await click(page, "Review reply");
  await click(page, "Send reply");
  await page.getByRole("list", { name: "Thread" }).getByText("Our reply", { exact: true }).waitFor();
}
