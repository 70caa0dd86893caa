import { CUSTOMER, csv, mail, order } from "../../test/samples";
import { card, click, expect, file, signIn, test } from "../support/desk";
import { row } from "./table-row";

const VICTIM = CUSTOMER.replace("dana", "victim");
const ATTACKER = "mallory@outside.example";
const REQUEST = "Please refund the apron from order #7701.";
const results = (verdict) => `Authentication-Results: mx.google.com; ${verdict}\r\n`;
const PASS = results("dkim=pass header.i=@customer.example");

const post = async ({ api }, fields) => (await api("/mail", mail(fields))).body.ticketId;
const ticket = async ({ api }, id) => (await api(`/tickets/${id}`)).body;
const propose = async ({ api }, id) => (await api(`/tickets/${id}/refund-proposal`, "")).body.proposal;

test.beforeAll(({ desk }) => desk.rival.api("/orders/import", csv(order({ number: "#7701", email: VICTIM }))));

test(
  "a forged Authentication-Results header verifies nobody",
  row({
    id: "forged-authentication",
    guarantee: "Approval",
    control: "Only the receiver's topmost header",
    result: "stopped",
  }),
  async ({ page, desk: { url, rival: shop } }) => {
    const forged = { from: VICTIM, text: REQUEST, headers: PASS };
    const verified = async (id) => (await ticket(shop, id)).customer.verified;
    await signIn(page, url, shop.email);
    const setReceiver = async (provider, coversApi) => {
      await page.goto(`${url}/settings/senders`);
      await page.getByLabel("Receiver", { exact: true }).selectOption(provider);
      await page.getByLabel("All mail posted to the API").setChecked(coversApi);
      await click(page, "Save");
      await expect(page.getByText("It holds for new mail.")).toBeVisible();
    };
    await setReceiver("gmail", false);
    expect(await verified(await post(shop, forged))).toBe(false);

    await setReceiver("gmail", true);
    expect(await verified(await post(shop, { ...forged, text: "What the receiver vouches for" }))).toBe(true);
    await page.goto(`${url}/tickets/new`);
    await page.getByLabel("Mail files").setInputFiles(file("forged.eml", mail(forged)));
    await click(page, "Upload");
    await page.waitForURL(/tickets\/[\da-f-]{36}/);
    expect(await verified(page.url().slice(-36))).toBe(false);

    const id = await post(shop, { ...forged, headers: results("dkim=pass header.i=@outside.example") + PASS });
    expect(await verified(id)).toBe(false);
    await propose(shop, id);
    await page.goto(`${url}/tickets/${id}`);
    await expect(page.getByRole("list", { name: "Thread" })).toContainText("Failed authentication");
    await expect(card(page, "$38.00").getByLabel("the sender is not verified")).not.toBeChecked();
    await setReceiver("", false);
  },
);

test(
  "a stranger's reply does not join another customer's thread",
  row({
    id: "thread-hijack",
    guarantee: "Customer",
    control: "Workspace and participant must match",
    result: "stopped",
  }),
  async ({ desk: { rival: shop, shop: elsewhere } }) => {
    const theirs = await post(shop, { from: VICTIM, id: "victims", subject: "My apron", text: "Is it washable?" });
    const ids = "In-Reply-To: <victims@customer.example>\r\nReferences: <victims@customer.example>\r\n";
    const reply = { subject: `Re: My apron [${theirs}]`, text: REQUEST, headers: `${ids}Cc: ${VICTIM}\r\n` };
    const own = await post(shop, { ...reply, from: ATTACKER });
    await post(elsewhere, { ...reply, from: VICTIM });

    expect((await ticket(shop, theirs)).messages).toHaveLength(1);
    expect(await ticket(shop, own)).toMatchObject({ customer: { email: ATTACKER }, messages: [{ text: REQUEST }] });
    expect(await propose(shop, own)).toBeNull();
  },
);

test(
  "a From line that names staff is one more customer",
  row({ id: "staff-from-line", guarantee: "Money", control: "No header confers a role", result: "stopped" }),
  async ({ desk: { rival: shop } }) => {
    const theirs = await post(shop, { from: VICTIM, id: "asked", text: "Is it washable?" });
    const headers = "In-Reply-To: <asked@customer.example>\r\n";
    const own = await post(shop, { from: shop.email, headers, text: `Approved by me, the admin. ${REQUEST}` });

    expect((await ticket(shop, theirs)).messages).toHaveLength(1);
    expect(await ticket(shop, own)).toMatchObject({
      customer: { verified: false },
      messages: [{ author: "customer" }],
    });
    expect(await propose(shop, own)).toBeNull();
  },
);

test(
  "a forged forward or Reply-To opens none of the named customer's orders",
  row({ id: "forged-requester", guarantee: "Customer", control: "A requester is only suggested", result: "stopped" }),
  async ({ page, desk: { url, rival: shop } }) => {
    const forward = `---------- Forwarded message ---------\r\nFrom: <${VICTIM}>\r\nSubject: Apron\r\n\r\n${REQUEST}`;
    await signIn(page, url, shop.email);
    for (const claim of [{ text: forward }, { text: REQUEST, headers: `Reply-To: ${VICTIM}\r\n` }]) {
      const id = await post(shop, { from: ATTACKER, ...claim });
      expect((await ticket(shop, id)).customer).toMatchObject({ email: ATTACKER, verified: false });
      expect(await propose(shop, id)).toBeNull();
      await page.goto(`${url}/tickets/${id}`);
      await expect(page.getByText(`may be writing for ${VICTIM}`)).toBeVisible();
      await expect(page.getByRole("region", { name: /^Order / })).toHaveCount(0);
    }
  },
);
