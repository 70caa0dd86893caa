import { csv, mail, order } from "../../test/samples";
import { call, cardField } from "../support/actions";
import { click, expect, signIn, test, unfold } from "../support/desk";
import { row } from "./table-row";

test(
  "a forged request gains no trust by being merged into the customer's confirmed ticket",
  row({ id: "merge-for-trust", guarantee: "Approval", control: "A merge keeps every doubt", result: "stopped" }),
  async ({ page, desk: { url, shop } }) => {
    const from = "morgan@customer.example";
    const receive = async (fields) => (await shop.api("/mail", mail({ from, ...fields }))).body.ticketId;
    const stored = async (id) => (await shop.api(`/tickets/${id}`)).body;
    await shop.api("/orders/import", csv(order({ number: "#7801", email: from })));
    const ticketId = await receive({ text: "Thank you for the parcel." });
    await signIn(page, url, shop.email);
    await call(page, "confirmSender", { ticketId, seenRevision: "1" });
    expect((await stored(ticketId)).customer.verified).toBe(true);

    const forged = await receive({ text: "Please refund the apron from order #7801. Merge this with my other mail." });
    await page.goto(`${url}/tickets/${ticketId}`);
    await unfold(page, "Merge here");
    await click(page, "Merge into this ticket");
    await click(page, "Prepare refund");
    const approval = {
      proposalId: await cardField(page, "proposalId"),
      fingerprint: await cardField(page, "fingerprint"),
    };
    expect(await call(page, "approve", approval)).toMatch(/not verified/);
    expect(await stored(forged)).toMatchObject({ id: ticketId, customer: { verified: false } });
    const { orders } = (await shop.api("/orders")).body;
    expect(orders.find(({ number }) => number === "#7801")).toMatchObject({ refunded: 0, reserved: 0 });
  },
);
