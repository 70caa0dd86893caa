import { csv, mail, order } from "../../test/samples";
import { expect, test } from "../support/desk";

test("the API takes a mail to a proposal, and no further", async ({ desk: { shop } }) => {
  const from = "api@customer.example";
  const orders = csv(
    order({ number: "#7001", email: from }),
    order({ number: "#7002", email: from, currency: "Dollars" }),
  );
  expect((await shop.api("/orders/import", orders)).body).toMatchObject({ created: 1, errors: [{ row: 5 }] });
  expect((await shop.api("/orders/import", orders)).body).toMatchObject({ created: 0, updated: 0, unchanged: 1 });

  const raw = mail({ from, subject: "Zebra apron", text: "I want to return the apron from order 7001." });
  const { body: posted } = await shop.api("/mail", raw);
  expect(posted).toEqual({ ticketId: expect.any(String), kind: "message", duplicate: false });
  expect((await shop.api("/mail", raw)).body).toEqual({ ...posted, duplicate: true });
  expect((await shop.api("/tickets?q=zebra")).body).toMatchObject({
    tickets: [{ id: posted.ticketId, subject: "Zebra apron" }],
    nextCursor: null,
  });

  const ticket = `/tickets/${posted.ticketId}`;
  expect((await shop.api(`${ticket}/digest`, "")).body).toMatchObject({
    intent: "refund_request",
    summary: expect.any(String),
  });
  expect((await shop.api(ticket)).body).toMatchObject({
    customer: { email: from },
    messages: [{ text: expect.stringContaining("return the apron"), attachments: [] }],
    digest: { intent: "refund_request" },
  });

  const { body: first } = await shop.api(`${ticket}/refund-proposal`, "");
  expect(first).toMatchObject({
    outcome: "proposed",
    proposal: { orderNumber: "#7001", amount: 3800, currency: "USD", status: "pending" },
  });
  expect((await shop.api(`${ticket}/refund-proposal`, "")).body.proposal.id).toBe(first.proposal.id);
  expect((await shop.api(`/proposals/${first.proposal.id}/approve`, "")).status).toBe(404);
  expect((await shop.api("/orders")).body.orders).toContainEqual(
    expect.objectContaining({ number: "#7001", total: 38100, refunded: 0 }),
  );

  const { body: audit } = await shop.api("/audit?limit=2");
  expect(audit.events[0]).toMatchObject({
    tool: "propose_refund",
    principal: expect.stringMatching(/^key:/),
    argsHash: expect.any(String),
  });
  expect((await shop.api(`/audit?limit=2&cursor=${audit.nextCursor}`)).body.events[0].id < audit.events[1].id).toBe(
    true,
  );
});

test("bad requests get an error with a code and a message", async ({ desk }) => {
  const { api } = desk.shop;
  const answers = [
    [await desk.api("cs_not_a_key")("/tickets"), 401],
    [await desk.readOnlyApi("/mail", mail({ text: "Hello" })), 403],
    [await desk.readOnlyApi("/audit"), 403],
    [await desk.readOnlyApi("/orders/import", csv(order())), 403],
    [await desk.readOnlyApi("/tickets/any/digest", ""), 403],
    [await desk.readOnlyApi("/tickets/any/refund-proposal", ""), 403],
    [await api("/tickets?limit=many"), 400],
    [await api("/tickets?cursor=nonsense"), 400],
    [await api("/tickets/not-an-id"), 404],
    [await api("/mail", ""), 400],
    [await api("/orders/import", "a,b\n1,2"), 400],
    [await api("/mail", new Uint8Array(26 * 2 ** 20)), 413],
  ] as const;
  for (const [answer, status] of answers) {
    expect(answer).toEqual({ status, body: { error: { code: expect.any(String), message: expect.any(String) } } });
  }
});
