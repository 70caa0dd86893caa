import { csv, mail, order } from "../../test/samples";
import { PASSWORD } from "../../test/server";
import { alert, card, click, expect, file, go, openTicket, refunded, test } from "../support/desk";
import { confirmImport, counts, uploadOrders } from "../support/imports";

test("from an empty folder to an approved refund and a reply, which survive a crash", async ({
  page,
  installation,
}) => {
  const server = await installation.start();
  const setupLink = /http\S+\/setup\S+/.exec(server.output.stdout)?.[0] ?? "";
  await page.goto(setupLink);
  await page.getByLabel("Workspace name").fill("Harbour Shop");
  await page.getByLabel("Email").fill("owner@harbour.example");
  await page.getByLabel("Password").fill(PASSWORD);
  await click(page, "Create workspace");
  await expect(page.getByText("Your inbox is empty")).toBeVisible();

  await go(page, "Orders");
  await page.getByRole("link", { name: "Import orders" }).first().click();
  await page.waitForURL("**/orders/import");
  await uploadOrders(page, installation.url, "just,some\nother,file");
  await expect(alert(page)).toContainText(/column|header/i);
  await uploadOrders(page, installation.url, csv(order({ daysAgo: 400 })));
  await confirmImport(page);
  await expect(counts(page)).toContainText("1 created");

  await page.goto(`${installation.url}/tickets/new`);
  await page.getByLabel("Mail file").setInputFiles(file("photo.eml", "%PDF-1.7 this is no mail"));
  await click(page, "Upload");
  await expect(alert(page)).toContainText("PDF");
  const text = "The apron from order #1001 is too short. I would like to send it back.";
  await page.getByLabel("Mail file").setInputFiles(file("mail.eml", mail({ subject: "Short apron", text })));
  await click(page, "Upload");
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("Linen Apron");
  await click(page, "Prepare refund");
  await expect(alert(page)).toContainText("30-day refund window");

  await go(page, "Settings");
  await page.getByLabel("Refund window").fill("1000");
  await click(page, "Save");
  await expect(page.getByText("Settings saved.")).toBeVisible();
  await openTicket(page, "Short apron");
  await click(page, "Prepare refund");
  await card(page, "$38.00").getByLabel("sender is not verified").check();
  await click(page, "Approve refund of $38.00");
  await expect(refunded(page)).toHaveText("Refunded$38.00");
  await click(page, "Review reply");
  await click(page, "Send reply");
  await expect(page.getByText("Our reply")).toBeVisible();

  await server.stop("SIGKILL");
  expect((await installation.start()).output.stdout).not.toContain("/setup");
  await page.reload();
  await expect(refunded(page)).toHaveText("Refunded$38.00");
  await go(page, "Outbox");
  await expect(page.getByRole("article")).toContainText("approved a refund of $38.00");

  await click(page, "Sign out");
  await expect(page.getByRole("button", { name: "Sign in" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Try the demo" })).toHaveCount(0);
  await page.goto(setupLink);
  await expect(page.getByRole("heading")).toContainText("has been used");
});
