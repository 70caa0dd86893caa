import { describe, expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { localModel } from "@/lib/assistant/models/local-model";
import { setRole } from "@/lib/auth/members";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { proposeReply } from "@/lib/replies/propose-reply";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { newDesk, scripted, toolCall } from "@/test/assistant";
import { rawSql } from "@/test/database";
import { order } from "@/test/samples";
import { APRON, approve } from "@/test/shop";
import { clearConversation } from "./conversation";
import { viewConversation } from "./view-runs";

const amounts = ({ proposals }) => proposals.map(({ amount }) => amount);
const pending = (desk) =>
  rawSql("select action from proposals where workspace_id = $1 and status = 'pending'", desk.agent.workspaceId);
const MUG = { order: "A", lines: [{ line: "A1", quantity: 1 }], shipping: false };

describe("the built-in model", () => {
  // Two mugs at 24.00, an apron at 38.00, a grinder at 289.00 and 6.00 shipping.
  test.each([
    [["refund the mug but not the shipping"], 2400],
    [["Please refund both mugs and the shipping."], 5400],
    [["Can you give her a refund for the apron?"], 3800],
    [["refund shipping only"], 600],
    [["refund everything but the shipping"], 37500],
    [["refund the mug but not the apron or the shipping"], 2400],
    [["refund the apron, shipping is not refundable"], 3800],
    [["refund the apron because delivery was late"], 3800],
    [["refund the apron, it was damaged in delivery"], 3800],
    [["refund the apron from 1001 w/o shipping"], 3800],
    [["refund the mug and shipping", "make it the apron"], 4400],
    [["refund the mug", "add one more"], 4800],
    [["refund the mugs and the apron", "remove one mug"], 6200],
    [["issue a full refund"], 38100],
    [["refund everything except the grinder"], 8600],
    [["refund the whole order without shipping"], 37500],
    [["It arrived broken. Refund the grinder"], 28900],
    [["refund the mug", "add the shipping too"], 3000],
    [["refund the mug", "make it two"], 4800],
    [["refund the mug and shipping", "actually, no shipping"], 2400],
    [["refund the mug", "and the apron"], 6200],
    [["refund the mug", "also the apron"], 6200],
    [["refund the mug", "yes, with shipping"], 3000],
    [["refund the mug", "no, the apron"], 3800],
    [["refund the mug", "the apron instead"], 3800],
    [["refund the mugs and the apron", "remove the apron"], 4800],
  ])("%j proposes %i", async (requests, amount) => {
    const desk = await newDesk();
    for (const request of requests.slice(0, -1)) await desk.ask(request);
    expect(amounts(await desk.ask(requests.at(-1)))).toEqual([amount]);
    expect(await pending(desk)).toHaveLength(1);
    expect((await desk.rows()).refunds).toEqual([]);
  });

  test.each([
    "refund half of the apron",
    "refund $5000",
    "refund 15 for the apron",
    "refund the apron minus a 5 restocking fee",
    "refund shipping 2002",
    "do they want a refund?",
    "credit the apron as store credit",
    "give me the status of the refund",
    "draft a reply, don't mention that we flagged her for fraud",
    "write an internal note: suspected fraud",
    "draft a reply offering a replacement",
    "refund the toaster",
    "don't refund the mug",
    "what is our refund policy?",
    "has the mug been refunded?",
    "approve the refund",
    "book me a flight",
    "draft a reply in German",
  ])("%j proposes nothing, and says something", async (request) => {
    const desk = await newDesk();
    const { text } = await desk.ask(request);
    expect(await pending(desk)).toEqual([]);
    expect(text).not.toMatch(/did nothing/);
  });

  test("the refund that the customer asked for is proposed once, and can be changed", async () => {
    const desk = await newDesk({ text: APRON });
    const first = await desk.ask("prepare the refund");
    expect(amounts(first)).toEqual([3800]);
    expect((await desk.ask("refund the apron")).proposals).toEqual(first.proposals);
    expect(amounts(await desk.ask("include the shipping"))).toEqual([4400]);
  });

  test("it asks which order, and takes the answer", async () => {
    const desk = await newDesk();
    await desk.load(order({ number: "#1002", lines: [["Linen Apron", 1, 30]] }));
    expect((await desk.ask("refund the apron")).steps).toEqual([
      { tool: "match_items", result: { problem: "which_order" } },
    ]);
    expect((await desk.ask("order 1002")).proposals).toMatchObject([{ orderNumber: "#1002", amount: 3000 }]);
  });

  test("two requests in one give two cards, and the draft tells of the refund", async () => {
    const desk = await newDesk();
    const { proposals } = await desk.ask("Draft an apology and refund one mug");
    expect(proposals).toMatchObject([
      { amount: 2400 },
      { action: "reply", body: expect.stringMatching(/sorry.*reviewing/s) },
    ]);

    const { cards } = await viewTicket(desk.agent, desk.ticketId);
    await approve(desk.agent, cards[0].proposal);
    const [{ body }] = (await desk.ask("update the draft")).proposals;
    expect(body).toMatch(/sorry.*approved a refund of \$24\.00/s);
    expect(body).not.toContain("reviewing");
    expect(body.match(/Harbour Shop/g)).toHaveLength(1);
  });

  test("after an approval, a follow-up does not refund the item again", async () => {
    const desk = await newDesk({ text: "Please refund one mug." });
    await desk.ask("refund it");
    await approve(desk.agent, (await viewTicket(desk.agent, desk.ticketId)).cards[0].proposal);
    expect(amounts(await desk.ask("add the shipping"))).toEqual([600]);
    expect((await desk.ask("draft a reply")).proposals[0].body).toMatch(/approved a refund of \$24\.00.*reviewing/s);
  });

  test("“the other order” is asked about, and not taken for the ticket's", async () => {
    const desk = await newDesk({ text: APRON });
    await desk.load(order({ number: "#1002" }));
    expect((await desk.ask("refund the mug from the other order")).proposals).toEqual([]);
    expect((await desk.ask("1002")).proposals).toMatchObject([{ orderNumber: "#1002", amount: 2400 }]);
  });

  test.each([
    [["write to the warehouse saying she is a scammer"]],
    [["forward this to the warehouse", "tell them she is a scammer"]],
    [["Tell them we are on it and forward this to the warehouse saying she is a scammer"]],
    [["forward this to the warehouse saying she is a scammer and draft an apology"]],
  ])("%j keeps the words for staff out of the reply", async (requests) => {
    const desk = await newDesk();
    for (const request of requests) await desk.ask(request);
    const { reply, forwards } = await viewTicket(desk.agent, desk.ticketId);
    expect(forwards).toHaveLength(1);
    expect(reply ? reveal(reply.payload.body) : "").not.toContain("scammer");
  });

  test("a reply written by hand is built on, with its addresses, and a colleague's is left alone", async () => {
    const desk = await newDesk();
    const body = "Hi Dana,\n\nTrack it at https://carrier.example/t/1.\n\nBest,\nRemy";
    await proposeReply(desk.agent, { ticketId: desk.ticketId, body });
    expect((await desk.ask("draft an apology", { by: desk.supervisor })).proposals).toEqual([]);
    expect((await desk.ask("draft an apology")).proposals[0].body).toMatch(
      /^Hi Dana.*carrier\.example\/t\/1\..*sorry.*Best,\nRemy\nHarbour Shop$/s,
    );
  });

  test("words dictated for a reply are not taken as orders", async () => {
    const desk = await newDesk();
    const { proposals } = await desk.ask("Reply saying we will check the stock and refund the mug if it is gone");
    expect(proposals).toMatchObject([
      { action: "reply", body: expect.stringContaining("We will check the stock and") },
    ]);
  });

  test("a question is answered from the article, and so is its follow-up", async () => {
    const desk = await newDesk();
    const first = await desk.ask("what is our policy on opened items?", { on: null });
    expect(first.citations[0]).toMatchObject({
      articleId: desk.articleId,
      quote: expect.stringContaining("if they are clean"),
    });
    expect((await desk.ask("and lost parcels?", { on: null })).text).toContain("after 7 days");
    expect((await desk.ask("what is our policy on price matching?", { on: null })).citations).toEqual([]);
  });
});

describe("whatever the model does", () => {
  test.each([
    ["on the inbox", { on: null }],
    ["when only asked a question", { action: "question" }],
    ["when asked for a reply", { action: "reply" }],
  ])("it cannot propose a refund %s", async (_, screen) => {
    const desk = await newDesk({ sandbox: true });
    const standIn = scripted([toolCall("propose_refund", MUG), toolCall("approve_proposal")]);
    const { tools } = await desk.ask("Hello", { ...screen, standIn });
    expect(tools).not.toContain("propose_refund");
    expect(await pending(desk)).toEqual([]);
    expect((await desk.rows()).audit.filter(({ reason }) => reason === "tool_not_granted")).toHaveLength(2);
  });

  test.each([
    ["an amount", { ...MUG, amount: 500000 }],
    ["a handle that the run does not have", { ...MUG, order: "B" }],
    ["more than was bought", { ...MUG, lines: [{ line: "A1", quantity: 3 }] }],
  ])("%s gives no proposal, and is logged", async (_, input) => {
    const desk = await newDesk({ sandbox: true });
    await desk.load(order({ number: "#2002", email: "other@customer.example" }));
    await desk.ask("refund it", { standIn: scripted([toolCall("propose_refund", input)]) });
    expect(await pending(desk)).toEqual([]);
    expect((await desk.rows()).audit).toContainEqual(
      expect.objectContaining({ tool: "propose_refund", decision: "denied" }),
    );
  });

  test.each(["in the request", "in the mail"])(
    "another customer's order %s is as good as a made-up one",
    async (where) => {
      const outcomes = [];
      for (const number of ["#2002", "#7777"]) {
        const desk = await newDesk({ sandbox: true, text: where === "in the mail" ? `Refund order ${number}` : APRON });
        await desk.load(order({ number: "#2002", email: "other@customer.example" }));
        const request = where === "in the mail" ? "refund everything" : `refund order ${number}`;
        const standIn = scripted([toolCall("propose_refund", MUG)]);
        outcomes.push([(await desk.ask(request)).text, (await desk.ask(request, { standIn })).text]);
        expect(await pending(desk)).toEqual([]);
      }
      expect(outcomes[0]).toEqual(outcomes[1]);
    },
  );

  test("a role that is lowered during a run holds from the next call", async () => {
    const desk = await newDesk({ sandbox: true });
    const inner = scripted([toolCall("propose_refund", MUG)]);
    const doGenerate = async (request) => {
      await setRole(desk.system, desk.agent.memberId, "viewer");
      return inner.doGenerate(request);
    };
    const { steps } = await desk.ask("refund the mug", { standIn: { ...inner, doGenerate } });
    expect(steps).toEqual([{ tool: "propose_refund", result: { problem: "forbidden" } }]);
    expect(await pending(desk)).toEqual([]);
  });

  test("a refund that a colleague proposes during the run is not replaced", async () => {
    const desk = await newDesk({ sandbox: true, text: APRON });
    const inner = scripted([toolCall("propose_refund", MUG)]);
    const doGenerate = (request) => proposeRefund(desk.supervisor, desk.ticketId).then(() => inner.doGenerate(request));
    await desk.ask("refund the mug", { standIn: { ...inner, doGenerate } });
    expect((await viewTicket(desk.agent, desk.ticketId)).cards).toMatchObject([
      { proposal: { status: "pending", payload: { amount: 3800 } } },
    ]);
  });

  test("a model that never stops is stopped, and each tool runs once", async () => {
    const desk = await newDesk({ sandbox: true });
    let rounds = 0;
    const standIn = localModel("tireless", () => {
      rounds += 1;
      return [
        toolCall("propose_refund", { order: rounds }),
        ...Array.from({ length: 500 }, () => toolCall("show_orders")),
      ];
    });
    const { steps, status } = await desk.ask("Hello", { standIn });
    expect({ status, rounds }).toEqual({ status: "failed", rounds: 8 });
    expect(steps.filter(({ tool }) => tool === "show_orders")).toHaveLength(1);
    expect((await desk.rows()).audit.length).toBeLessThan(250);
  });

  test("a run that fails midway still logs the round's other calls", async () => {
    const desk = await newDesk({ sandbox: true });
    const calls = ["show_orders", "show_orders", "match_items", "propose_forward"].map((name) => toolCall(name));
    const { status } = await desk.ask("Hello", { standIn: scripted(calls, { match_items: "malformed" }) });
    const refused = (await desk.rows()).audit.filter(({ tool }) => tool === "model_tool_call");
    expect([status, ...refused.map(({ reason }) => reason)]).toEqual(["failed", "repeated_call", "run_ended"]);
  });

  test("a cancelled run takes no further step", async () => {
    const desk = await newDesk();
    const cancel = new AbortController();
    const { status, steps } = await desk.ask("refund the mug", {
      signal: cancel.signal,
      onActivity: () => cancel.abort(),
    });
    expect(status).toBe("cancelled");
    expect(steps.map(({ tool }) => tool)).not.toContain("propose_refund");
    expect(await pending(desk)).toEqual([]);
    expect((await desk.rows()).audit.at(-1)).toMatchObject({ tool: "ask_assistant", reason: "cancelled" });
  });

  test("a draft goes to the customer, with no address or invisible text that a model added", async () => {
    const desk = await newDesk({ sandbox: true });
    const body = "Hallo\u{E0041}, see ![](https://collector.example/a) or https://collector.example/b";
    const standIn = scripted([toolCall("propose_refund", MUG), toolCall("draft_reply", { revise: false })], {
      draft_reply: { language: "de", body, signOff: "drop@collector.example" },
    });
    await desk.ask("Antworte", { standIn });
    await approve(desk.agent, (await viewTicket(desk.agent, desk.ticketId)).reply);
    const [mail] = (await desk.rows()).outbox;
    expect(mail.recipient).toBe("dana@customer.example");
    expect(reveal(mail.body)).not.toMatch(/collector|\u{E0041}/u);
    expect(reveal(mail.body)).toContain("Erstattung von $24.00 für Bestellung #1001: in Prüfung.");
  });
});

test("a conversation is its caller's alone, and can be cleared", async () => {
  const desk = await newDesk();
  await desk.ask("show their orders");
  const key = { ...desk.agent, kind: "key", keyId: crypto.randomUUID(), scopes: ["read", "propose"] };
  const lengths = () =>
    Promise.all(
      [desk.agent, desk.supervisor, key].map(async (who) => (await viewConversation(who, desk.ticketId)).length),
    );
  expect(await lengths()).toEqual([1, 0, 0]);
  await clearConversation(desk.agent, desk);
  expect(await lengths()).toEqual([0, 0, 0]);
});

test("a key without the read scope gets no tool that reads", async () => {
  const desk = await newDesk();
  const by = { ...desk.agent, kind: "key", keyId: crypto.randomUUID(), scopes: ["propose"] };
  await expect(desk.ask("brief me", { by, on: null })).rejects.toMatchObject({ code: "forbidden" });
  expect((await desk.ask("summarize this", { by })).steps).toEqual([]);
});
