import { expect, test } from "vitest";
import { proposeReply } from "@/lib/replies/propose-reply";
import { approve, newShop } from "@/test/shop";

test("a reply begun before a colleague's went out is sent only once that is acknowledged, edited or not", async () => {
  const { agent, supervisor, receive, rows } = await newShop();
  const ticketId = await receive({ text: "Hello" });
  const write = (person, seenReplies, basedOn?) => proposeReply(person, { ticketId, body: "Hi", seenReplies, basedOn });
  await approve(supervisor, await write(supervisor, 0));

  const late = await write(agent, 0);
  await expect(approve(agent, late)).rejects.toMatchObject({ reason: "crossed_reply" });
  const edited = await write(agent, 1, late.id);
  await expect(approve(agent, edited)).rejects.toMatchObject({ reason: "crossed_reply" });
  expect((await rows()).outbox).toHaveLength(1);

  await approve(agent, edited, { acknowledgedReply: true });
  await approve(agent, await write(agent, 2));
  expect((await rows()).outbox).toHaveLength(3);
});
