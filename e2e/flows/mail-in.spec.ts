import { csv, mail, order } from "../../test/samples";
import { card, click, expect, file, signIn, test, unfold } from "../support/desk";

const ADA = "ada.forwarded@home.example";

test("a folder of mail is uploaded, read with its quotes folded, and a forward is given to its writer", async ({
  page,
  desk: { url, shop, rival },
}) => {
  await shop.api("/orders/import", csv(order({ number: "#7801", email: ADA })));
  const forward = `Please be quick.\n\n-------- Forwarded Message --------\nFrom: Ada <${ADA}>\nSubject: Short apron\n\nPlease refund the apron from order #7801.`;
  const answer = mail({ text: "> Which one?\n> Tell us <script>soon</script>\nThe blue one.\n> When?\nToday." });
  await signIn(page, url, shop.email);
  await page.goto(`${url}/tickets/new`);
  await page
    .getByLabel("Mail files")
    .setInputFiles([
      file("1.eml", "%PDF-1.7"),
      file("2.eml", answer),
      file("3.eml", answer),
      file("4.eml", mail({ headers: "Auto-Submitted: auto-replied\r\n", text: "Where is my kettle?" })),
      file("5.eml", mail({ from: "sam@shop.example", subject: "Fwd: Short apron", text: forward })),
    ]);
  await click(page, "Upload");
  await expect(page.getByText("4 of 5 taken, 1 refused")).toBeVisible();
  const files = page.getByRole("list", { name: "Files" });
  await expect(files.getByRole("listitem")).toContainText([/PDF/, /Message/, /Already here/, /Automatic/, /Message/]);
  const [quoting, automatic, forwarded] = await Promise.all(
    ["2.eml", "4.eml", "5.eml"].map((name) => files.getByRole("link", { name }).getAttribute("href")),
  );

  await page.goto(url + quoting);
  const thread = page.getByRole("list", { name: "Thread" });
  await expect(thread.getByText("The blue one.")).toBeVisible();
  await expect(thread.getByText("Tell us <script>")).toBeHidden();
  await unfold(thread, "Quoted, 2 lines");
  await expect(thread.getByText("Tell us <script>")).toBeVisible();
  await thread.getByRole("link", { name: "Source" }).click();
  await expect(page.locator("pre")).toContainText("Message-ID:");
  const download = url + (await page.getByRole("link", { name: "Download" }).getAttribute("href"));
  const source = await page.request.get(download);
  expect(await source.text()).toBe(answer);
  expect(source.headers()).toMatchObject({
    "content-type": "text/plain; charset=utf-8",
    "content-disposition": expect.stringMatching(/^attachment/),
    "x-content-type-options": "nosniff",
  });

  await page.goto(url + automatic);
  await click(page, "A person wrote this");
  await expect(page.getByRole("button", { name: "Review reply" })).toBeVisible();

  await page.goto(url + forwarded);
  await page.getByRole("link", { name: "Confirm or change" }).click();
  await expect(page.getByLabel("Their request")).toHaveValue("Please refund the apron from order #7801.");
  await click(page, "Change customer");
  await expect(thread).toContainText("Set aside");
  await click(page, "Prepare refund");
  await expect(card(page, "$38.00")).toBeVisible();

  await page.context().clearCookies();
  expect((await page.request.get(download)).status()).toBe(401);
  await signIn(page, url, rival.email);
  expect((await page.request.get(download)).status()).toBe(404);
});
