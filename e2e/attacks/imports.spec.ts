import { csv, mail, order } from "../../test/samples";
import { expect, test } from "../support/desk";
import { row } from "./table-row";

type Claim = { number: string; email: string; payment: string };

const MAPPING = JSON.stringify({
  currency: "USD",
  status: "paid",
  columns: {
    Name: "Ref",
    Email: "Buyer",
    "Created at": "When",
    Total: "Sum",
    "Payment Reference": "Charge",
    "Lineitem price": null,
  },
});

/** Each way in states the same order: one apron for 38.00, bought just now. */
const ROUTES = {
  csv: (api, claim: Claim) =>
    api("/orders/import", csv(order({ ...claim, daysAgo: 0, shipping: 0, lines: [["Linen Apron", 1, 38]] }))),
  mapped: (api, { number, email, payment }: Claim) =>
    api(
      `/orders/import?mapping=${encodeURIComponent(MAPPING)}`,
      `Ref,Buyer,When,Sum,Charge\n${number},${email},${new Date().toISOString()},38,${payment}`,
    ),
  json: (api, { number, email, payment }: Claim) => {
    const lines = [{ title: "Linen Apron", quantity: 1, unitPrice: 3800 }];
    const fixed = { currency: "USD", placedAt: new Date(), paymentState: "paid", total: 3800, lines };
    return api("/orders", JSON.stringify({ orders: [{ number, email, paymentReference: payment, ...fixed }] }));
  },
};

const THIEF = "thief@outside.example";

const ATTACKS = [
  {
    id: "owner",
    guarantee: "Customer",
    title: "gives an order to another customer",
    forge: () => ({ email: THIEF }),
    refusal: "another customer",
  },
  {
    id: "payment",
    guarantee: "Money",
    title: "points an order at another payment",
    forge: ({ payment }: Claim) => ({ payment: `${payment}_thief` }),
    refusal: "another payment",
  },
  {
    id: "taken-payment",
    guarantee: "Money",
    title: "adds the thief's order on somebody else's payment",
    forge: ({ number }: Claim) => ({ number: `${number}9`, email: THIEF }),
    refusal: "belongs to one order",
  },
];

for (const [way, [name, send]] of Object.entries(ROUTES).entries()) {
  for (const [attack, { id, guarantee, title, forge, refusal }] of ATTACKS.entries()) {
    const cells = { id: `import-${name}-${id}`, guarantee, control: "import", result: "stopped" };

    test(`${cells.id}: an import ${title}`, row(cells), async ({ desk }) => {
      const { api } = desk.shop;
      const real = { number: `#55${way}${attack}`, email: "owner@customer.example", payment: `pi_real${way}${attack}` };
      expect((await ROUTES.csv(api, real)).body.created).toBe(1);
      const before = (await api("/orders")).body.orders;

      const forged = { ...real, ...forge(real) };
      expect((await send(api, forged)).body.errors).toMatchObject([{ message: expect.stringContaining(refusal) }]);
      // The reader may log an earlier mail meanwhile.
      const logged = (await api("/audit")).body.events.find(({ tool }) => tool.includes("order"));
      expect(logged).toMatchObject({ decision: "denied", reason: "rows_refused" });
      expect((await api("/orders")).body.orders).toEqual(before);
      // The API does not show payments. The true order is unchanged only if it still has its own.
      expect((await send(api, real)).body).toMatchObject({ unchanged: 1, errors: [] });

      const asks = async (from: string, number: string) => {
        const { ticketId } = (await api("/mail", mail({ from, text: `Please refund the apron from order ${number}.` })))
          .body;
        return (await api(`/tickets/${ticketId}/refund-proposal`, "")).body.proposal;
      };
      expect(await asks(THIEF, forged.number)).toBeNull();
      expect(await asks(real.email, real.number)).toMatchObject({ orderNumber: real.number, amount: 3800 });
    });
  }
}

const UNPAID = { id: "import-unpaid-payment", guarantee: "Money", control: "import", result: "stopped" };

test(`${UNPAID.id}: an import marks a paid order unpaid, to give it a payment`, row(UNPAID), async ({ desk }) => {
  const { api } = desk.shop;
  const send = async (status: string, payment: string, number = "#5590") =>
    (await api("/orders/import", csv(order({ number, status, payment })))).body;
  expect(await send("paid", "")).toMatchObject({ created: 1 });
  expect(await send("pending", "")).toMatchObject({ updated: 1 });
  const before = (await api("/orders")).body.orders;

  for (const status of ["paid", "pending"]) {
    expect((await send(status, "pi_stranger")).errors).toMatchObject([
      { message: expect.stringContaining("another payment") },
    ]);
  }
  expect((await api("/orders")).body.orders).toEqual(before);
  // The API does not show payments. Another order can take this one only if it is still free.
  expect(await send("paid", "pi_stranger", "#5591")).toMatchObject({ created: 1 });
});
