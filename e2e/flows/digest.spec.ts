import { mail } from "../../test/samples";
import { click, expect, signIn, test } from "../support/desk";

test("a point leads to its passage, and the reader's labels can be undone", async ({ page, desk }) => {
  const text = "This is unacceptable. Where is my order? Your driver promised me a call.";
  const { ticketId } = (await desk.shop.api("/mail", mail({ text }))).body;
  const { body: digest } = await desk.shop.api(`/tickets/${ticketId}/digest`, "");
  expect(digest).toMatchObject({ priority: "high", sentiment: "angry", language: "en", leftOut: [] });

  await signIn(page, desk.url, desk.shop.email);
  await page.goto(`${desk.url}/tickets/${ticketId}`);
  const summary = page.getByRole("region", { name: "Summary" });
  await expect(summary).toContainText("Customer's claim only");
  await summary.getByRole("link", { name: /promised/ }).click();
  await expect(page.locator("mark:has(:target)")).toHaveText("Your driver promised me a call.");

  await expect(page.getByLabel("Priority")).toHaveValue("high");
  await click(page, "Undo");
  await expect(page.getByLabel("Priority")).toHaveValue("normal");
  expect((await desk.shop.api(`/tickets/${ticketId}`)).body).toMatchObject({ category: null, priority: "normal" });
});
