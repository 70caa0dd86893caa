import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { setRole } from "@/lib/auth/members";
import { loadBriefing } from "@/lib/briefing/load-briefing";
import { newInbox } from "@/test/desk";
import { APRON } from "@/test/shop";
import { MAX_SELECTED, MAX_TAGS } from "./limits";
import { viewInbox } from "./view-desk";

const CLOSE = { change: "status", status: "closed" };

test("each change can be filtered by, and is logged without its content", async () => {
  const desk = await newInbox();
  const [a, b, c] = [await desk.receive({ text: APRON }), await desk.receive({}), await desk.receive({ text: "c" })];
  await desk.change([a, b], { change: "assign", assignee: desk.agent.memberId });
  await desk.change([b, c], { change: "tag", tag: " #Secret  Plan " });
  await desk.change([a], { change: "priority", priority: "urgent" });
  await desk.change([b], CLOSE);
  await digestTicket(desk.system, a);

  expect(await desk.list({ assignee: "me" })).toEqual([b, a]);
  expect(await desk.list({ assignee: "me" }, desk.admin)).toEqual([]);
  expect(await desk.list({ assignee: desk.agent.memberId, status: "active" }, desk.admin)).toEqual([a]);
  expect(await desk.list({ assignee: "nobody", priority: "" })).toEqual([c]);
  expect(await desk.list({ priority: "urgent", category: "refund_request" })).toEqual([a]);
  expect(await desk.list({ tag: "Secret Plan" })).toEqual([c, b]);
  expect(await desk.list({ tag: "secret-plan", status: "closed", assignee: "me", q: "dana" })).toEqual([b]);
  const { nextCursor } = await desk.page({ tag: "secret-plan", limit: 1 });
  expect(await desk.list({ tag: "secret-plan", cursor: nextCursor })).toEqual([b]);
  expect((await viewInbox(desk.agent, { q: "", limit: 1 })).choices.tags).toEqual(["secret-plan"]);

  expect(await desk.change([a, b, c], { change: "untag", tag: "secret-plan" })).toMatchObject({
    changed: 2,
    unchanged: 1,
  });
  expect(await desk.list({ tag: "secret-plan" })).toEqual([]);
  const logged = (await desk.rows()).audit.filter(({ tool, memberId }) => tool === "triage_ticket" && memberId);
  expect(logged.filter(({ target }) => target === `ticket:${b}`).map(({ reason }) => reason)).toEqual([
    "assigned",
    "tagged",
    "status_closed",
    "untagged",
  ]);
  expect(JSON.stringify(logged)).not.toMatch(/secret/i);
});

test("new mail reopens a ticket, and mail that nobody has seen cannot be closed away", async () => {
  const desk = await newInbox();
  const id = await desk.receive({ id: "first" });
  const later = await desk.receive({ text: "Another matter" });
  await desk.change([id, later], { change: "tag", tag: "vip" });
  await desk.change([id], { ...CLOSE, seen: { [id]: 1 } });
  expect(await desk.list({ status: "active", tag: "vip" })).toEqual([later]);

  await desk.receive({ text: "One more thing", headers: "In-Reply-To: <first@customer.example>\r\n" });
  expect(await desk.change([id], { ...CLOSE, seen: { [id]: 1 } })).toMatchObject({ changed: 0, newMail: 1 });
  expect(await desk.list({ status: "open", tag: "vip" })).toEqual([id, later]);

  const away = await desk.receive({ from: "robot@customer.example", headers: "Auto-Submitted: auto-replied\r\n" });
  expect(await desk.change([away], { change: "status", status: "open" })).toMatchObject({ changed: 0, automatic: 1 });
});

test("a change that is refused for one ticket changes none", async () => {
  const [desk, rival] = [await newInbox(), await newInbox()];
  const [id, full, foreign] = [await desk.receive({}), await desk.receive({ text: "b" }), await rival.receive({})];
  await expect(desk.change([id, foreign], CLOSE)).rejects.toThrow("There is no such ticket.");
  await expect(desk.change([id], { change: "assign", assignee: rival.agent.memberId })).rejects.toThrow(
    "no such member",
  );
  await expect(desk.change([id], { change: "assign", assignee: desk.viewer.memberId })).rejects.toThrow("A viewer");
  await expect(
    desk.change(
      Array.from({ length: MAX_SELECTED + 1 }, () => randomUUID()),
      CLOSE,
    ),
  ).rejects.toThrow("up to 100");
  await expect(desk.change([id], { change: "tag", tag: "=SUM(A1)" })).rejects.toThrow("must begin with a letter");
  for (let n = 0; n < MAX_TAGS; n++) await desk.change([full], { change: "tag", tag: `t${n}` });
  await expect(desk.change([id, full], { change: "tag", tag: "extra" })).rejects.toThrow("up to 20 tags");

  expect((await desk.page({})).rows.at(-1)).toMatchObject({ id, status: "open", assigneeId: null, tags: [] });
  expect(await rival.list({ status: "open" })).toEqual([foreign]);
  expect((await viewInbox(rival.agent, { q: "", limit: 1 })).choices.tags).toEqual([]);
});

test("a briefing leaves out what a colleague has taken, unless it waits for approval", async () => {
  const desk = await newInbox();
  const [mine, free, theirs] = [
    await desk.receive({ text: "a" }),
    await desk.receive({ text: "b" }),
    await desk.receive({ text: "c" }),
  ];
  const { ticketId: waiting } = await desk.propose(APRON);
  await desk.change([mine], { change: "assign", assignee: desk.agent.memberId });
  await desk.change([theirs, waiting], { change: "assign", assignee: desk.supervisor.memberId });
  const briefed = async (person) =>
    (await loadBriefing(person)).flatMap(({ entries }) => entries.map(({ ticket }) => ticket.id));

  expect(await briefed(desk.agent)).toEqual([waiting, mine, free]);
  expect(await briefed(desk.viewer)).toEqual([waiting, mine, free, theirs]);
  await setRole(desk.system, desk.supervisor.memberId, "viewer");
  expect(await briefed(desk.agent)).toEqual([waiting, mine, free, theirs]);
});
