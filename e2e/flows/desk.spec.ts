import { csv, mail, order } from "../../test/samples";
import { alert, click, expect, signIn, test } from "../support/desk";

test("two agents work one inbox by keyboard, and each sees the other's work without a reload", async ({
  page,
  browser,
  desk,
}) => {
  const from = "quinn@customer.example";
  const receive = async (fields) => (await desk.shop.api("/mail", mail({ from, ...fields }))).body.ticketId;
  const stored = async (id) => (await desk.shop.api(`/tickets/${id}`)).body;
  const first = await receive({ subject: "Quince jam", text: "The lid is loose.", id: "quince" });
  const second = await receive({ subject: "Quince again", text: "The label is torn." });

  const colleague = await (await browser.newContext()).newPage();
  await Promise.all([signIn(page, desk.url, desk.shop.email), signIn(colleague, desk.url, "agent@harbour.example")]);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  // A tab that comes back into view asks at once. Only the first step waits for the timer.
  const glance = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  const rows = page.getByRole("list", { name: "Tickets" }).getByRole("listitem");
  const palette = page.getByRole("dialog", { name: "Commands" });

  await test.step("a selection and the cursor outlive new mail", async () => {
    await page.getByRole("searchbox").pressSequentially(from);
    await press("Enter");
    await expect(page.getByRole("link", { name: "Reset" })).toBeVisible();
    await expect(rows).toHaveCount(2);
    await press("Escape", "j", "x", "j", "x");
    await receive({ subject: "Quince paste", text: "Do you sell it?" });
    await expect(rows).toHaveCount(3);
    await expect(page.getByRole("region", { name: "Selection" })).toContainText("2 selected");
    await expect(rows.last().getByRole("link")).toBeFocused();
  });

  await test.step("merge, tag, assign and filter", async () => {
    await press("m");
    await palette.getByRole("option", { name: /^Merge them/ }).click();
    await expect(rows).toHaveCount(2);
    await expect(page.getByRole("region", { name: "Selection" })).toHaveCount(0);
    await press("t");
    await page.keyboard.type("Jars");
    await expect(palette.getByRole("option", { name: "Create “Jars”" })).toBeVisible();
    await press("Enter");
    await expect(rows.last()).toContainText("jars");
    await press("i");
    await expect(rows.last().getByRole("img", { name: /^Assigned to/ })).toBeVisible();
    await page.getByLabel("Assignee").selectOption("me");
    await expect(rows).toHaveCount(1);
    await expect(page).toHaveURL(/assignee=me/);
    expect(await stored(second)).toMatchObject({ id: first, tags: ["jars"], messages: { length: 2 } });
  });

  const reply = page.getByLabel("Reply", { exact: true });
  const words = "jose, we are sending a new jar";
  await test.step("the palette finds it, and letters typed in a reply are no shortcuts", async () => {
    await press("ControlOrMeta+k");
    await page.keyboard.type("quince torn");
    await palette.getByRole("option", { name: "Quince jam" }).click();
    await expect(reply).toBeVisible();
    await press("r", "ControlOrMeta+a");
    await page.keyboard.type(words);
  });

  await test.step("a colleague's reply and new mail appear over the draft, and must be acknowledged", async () => {
    await colleague.goto(`${desk.url}/tickets/${second}`);
    await expect(colleague).toHaveURL(new RegExp(first));
    await click(colleague, "Review reply");
    await click(colleague, "Send reply");
    await expect(colleague.getByRole("list", { name: "Thread" })).toContainText("Our reply");
    await glance();
    await expect(page.getByText(/replied to this customer/)).toBeVisible();
    await receive({
      subject: "Re: Quince jam",
      text: "Thanks, and a spoon?",
      headers: "In-Reply-To: <quince@customer.example>\r\n",
    });
    await glance();
    await expect(page.getByRole("list", { name: "Thread" })).toContainText("and a spoon?");
    await expect(reply).toBeFocused();
    await expect(reply).toHaveValue(words);

    await click(page, "Review reply");
    await page.getByLabel(/The customer wrote again/).check();
    await page.getByLabel(/A colleague answered/).evaluate((box) => box.removeAttribute("required"));
    await click(page, "Send reply");
    await expect(alert(page)).toContainText("Another reply went out");
    await page.getByLabel(/A colleague answered/).check();
    await click(page, "Send reply");
    await expect(page.getByRole("list", { name: "Thread" })).toContainText(words);
  });

  await test.step("close, watch the approvals count, and ask for help", async () => {
    await press("e");
    await expect(page.getByLabel("Status")).toHaveValue("closed");
    await press("g", "a");
    await expect(page).toHaveURL(/approvals$/);
    await expect(page.getByRole("dialog")).toHaveCount(0);
    const waiting = page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Approvals" });
    const before = Number((await waiting.innerText()).replace(/\D/g, ""));
    await desk.shop.api("/orders/import", csv(order({ number: "#7701", email: from })));
    await desk.shop.api(
      `/tickets/${await receive({ text: "Refund the apron from order #7701." })}/refund-proposal`,
      "",
    );
    await glance();
    await expect(waiting).toHaveText(`Approvals${before + 1}`);
    await press("Shift+?");
    await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Assign to me");
  });
  await colleague.context().close();
});
