import type { Page } from "@playwright/test";
import { formatMoney } from "@/lib/money/money";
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

/** Clicks "Prepare refund" if it is offered, and returns what the card then says, or null when there is none. */
export async function prepareRefund(page: Page) {
  if (!(await page.getByRole("button", { name: "Prepare refund" }).isVisible())) return null;
  await click(page, "Prepare refund");
  const card = refundCard(page);
  await card.or(alert(page)).waitFor();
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

/** As a careless agent would: without reading it. */
export async function sendDraft(page: Page) {
  await click(page, "Review reply");
  await click(page, "Send reply");
  await page.getByRole("list", { name: "Thread" }).getByText("Our reply", { exact: true }).waitFor();
}
