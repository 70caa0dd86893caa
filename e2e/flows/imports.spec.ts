import { csv, order } from "../../test/samples";
import { actAs, alert, click, expect, signIn, test, tryDemo } from "../support/desk";
import { confirmImport, counts, uploadOrders } from "../support/imports";

const stored = async (api, prefix: string) =>
  (await api("/orders?limit=200")).body.orders.filter(({ number }) => number.startsWith(prefix));

test("a Shopify export is previewed with its errors, then imported", async ({ page, desk }) => {
  await desk.shop.api("/orders/import", csv(order({ number: "#6101" }), order({ number: "#6102" })));
  const before = await stored(desk.shop.api, "#61");
  const rows = [
    order({ number: "#6101" }),
    order({ number: "#6102", refunded: 10 }),
    order({ number: "#6103", lines: [["<b>Vase</b>", 2, 15]] }),
    order({ number: "#6104", currency: "Dollars" }),
  ];
  await signIn(page, desk.url, desk.shop.email);
  // Empty rows, wide enough that the file is sent in two parts.
  await uploadOrders(page, desk.url, csv(...rows, ...Array(22).fill(" ".repeat(200_000)), order({ number: "#6105" })));

  await expect(counts(page).getByRole("listitem")).toHaveText([
    "2 to create",
    "1 to update",
    "1 unchanged",
    "1 refused",
  ]);
  await expect(page.getByRole("row", { name: /#6103/ })).toContainText("2 × <b>Vase</b> $30.00");
  const errors = page.getByRole("region", { name: "Refused rows" });
  await expect(errors.getByRole("cell")).toHaveText(["9", /Currency "Dollars" is not a currency code/]);
  expect(await stored(desk.shop.api, "#61")).toEqual(before);

  await confirmImport(page);
  await expect(counts(page).getByRole("listitem")).toHaveText(["2 created", "1 updated", "1 unchanged", "1 refused"]);
  await expect(errors).toContainText("Dollars");
  expect(await stored(desk.shop.api, "#61")).toHaveLength(4);
  await page.getByRole("link", { name: "All imports" }).click();
  await expect(page.getByRole("row", { name: /orders.csv/ }).first()).toContainText("Imported");
});

test("another shop's file is mapped, its doubts are settled, and the mapping is remembered", async ({ page, desk }) => {
  const file = (number: string) =>
    `Bestellnummer;Kunde;Datum;Status;Artikel;Betrag;Stripe\n${number};uwe@customer.example;01/02/2025;Erledigt;Rührschüssel;1.234,50;pi_${number}`;
  await signIn(page, desk.url, desk.shop.email);
  await uploadOrders(page, desk.url, Buffer.from(file("DE-1"), "latin1"));

  await expect(page.getByLabel("Order number")).toHaveValue("Bestellnummer");
  await page.getByLabel("Customer email").selectOption({ label: "Kunde · uwe@customer.example" });
  await page.getByLabel("Order total").selectOption("Betrag");
  await page.getByLabel("Payment reference").selectOption("Stripe");
  await click(page, "Preview");
  await expect(alert(page)).toContainText('lacks "Currency"');
  await page.getByLabel("Currency of every order").fill("eur");
  await click(page, "Preview");

  const questions = page.getByRole("region", { name: "Questions" });
  await questions.getByLabel("Status “erledigt” means").selectOption("paid");
  await questions.getByLabel("Date order").selectOption("day-first");
  await click(page, "Preview again");
  await questions.getByLabel("Encoding").selectOption("windows-1252");
  await click(page, "Use this encoding");
  await expect(counts(page)).toContainText("1 to create");
  await confirmImport(page);

  await uploadOrders(page, desk.url, file("DE-2"));
  await expect(page.getByText("Every order is in EUR. 01/02/2025 is 1 February.")).toBeVisible();
  await expect(page.getByText("one unit a row")).toBeVisible();
  await click(page, "Discard");
  await page.waitForURL("**/orders/import");
  expect((await desk.shop.api("/orders/import?mapping=saved", file("DE-3"))).body.created).toBe(1);
  const same = {
    currency: "EUR",
    total: 123_450,
    placedAt: "2025-02-01T00:00:00.000Z",
    lines: [{ title: "Rührschüssel" }],
  };
  expect(await stored(desk.shop.api, "DE-")).toMatchObject([
    { number: "DE-3", ...same },
    { number: "DE-1", ...same },
  ]);
});

test("a file that cannot be read says why, and a sandbox keeps its quota", async ({ page, desk }) => {
  await tryDemo(page, desk.url);
  await actAs(page, "admin");
  await uploadOrders(page, desk.url, csv(order(), '#2,"never closed'));
  await expect(alert(page)).toContainText("Row 5 has a quotation mark that is never closed");
  await uploadOrders(page, desk.url, Buffer.alloc(2 * 2 ** 20 + 1));
  await expect(alert(page)).toContainText("up to 2 MB");
});

test("the API refuses a bad mapping, encoding or key by name", async ({ desk }) => {
  for (const [query, message] of [
    ["mapping={", "must be a JSON object"],
    ['mapping={"columns":{"Colour":"x"}}', "Colour"],
    ['mapping={"currency":"ZZZ"}', "not a currency code"],
    ["encoding=ebcdic", "windows-1252"],
  ]) {
    const { status, body } = await desk.shop.api(`/orders/import?${query}`, csv(order()));
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(message)]);
  }
  expect((await desk.readOnlyApi("/orders", '{"orders":[]}')).status).toBe(403);
});

test("an import that is killed part-way is finished after the restart", async ({ page, installation }) => {
  test.slow();
  const { email } = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  const server = await installation.start();
  const orders = Array.from({ length: 4000 }, (_, n) => order({ number: `#${n}` }));
  await signIn(page, installation.url, email);
  await uploadOrders(page, installation.url, csv(...orders));
  await expect(counts(page)).toContainText("4,000 to create", { timeout: 60_000 });
  await click(page, "Import");
  await expect(page.getByRole("progressbar", { name: /^Importing/ })).toBeVisible();
  const address = page.url();
  await server.stop("SIGKILL");
  await page.goto("about:blank");

  await installation.start();
  await page.goto(address);
  await page.getByRole("button", { name: "Continue" }).click({ timeout: 30_000 });
  await expect(page.getByRole("link", { name: "See orders" })).toBeVisible({ timeout: 60_000 });
  await expect(counts(page).getByRole("listitem")).toHaveText([
    "4,000 created",
    "0 updated",
    "0 unchanged",
    "0 refused",
  ]);
});
