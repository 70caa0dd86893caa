import { expect, type Page } from "@playwright/test";
import { click } from "./desk";

export async function uploadOrders(page: Page, url: string, contents: string | Buffer, name = "orders.csv") {
  await page.goto(`${url}/orders/import`, { waitUntil: "networkidle" });
  await page.getByLabel("Order file").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(contents) });
  await click(page, "Upload");
}

export const counts = (page: Page) => page.getByRole("list", { name: "Order counts" });

export async function confirmImport(page: Page) {
  await click(page, "Import");
  await expect(page.getByRole("link", { name: "See orders" })).toBeVisible();
}
