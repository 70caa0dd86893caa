import type { Page } from "@playwright/test";
import { expect } from "./desk";

export const assistant = (page: Page) => page.getByRole("region", { name: "Assistant" });

/** Types a request, and waits until its run is on the page. */
export async function askAssistant(page: Page, request: string) {
  const box = page.getByLabel("Ask the assistant");
  await box.fill(request);
  await Promise.all([page.waitForResponse((response) => response.request().method() === "POST"), box.press("Enter")]);
  await expect(assistant(page).getByText(request, { exact: true }).last()).toBeVisible();
  await expect(assistant(page).getByRole("button", { name: "Cancel" })).toBeHidden();
}
