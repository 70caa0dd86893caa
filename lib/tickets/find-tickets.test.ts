import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rawSql } from "@/test/database";
import { newInbox } from "@/test/desk";

const UTF8 = "Content-Type: text/plain; charset=utf-8\r\n";

test("search finds addresses, numbers, prefixes, accents and unspaced scripts, also in mail that an older version indexed", async () => {
  const desk = await newInbox();
  const write = (from, text) => desk.receive({ from, text, headers: UTF8 });
  const ann = await write(
    "ann@north.example",
    "Order SO1042 for José in der Hauptstraße, Łódź. Copy (bo@south.example).",
  );
  const bo = await write("ann@south.example", "Order #1043 went north. 東京のカップが割れました。สินค้าเสียหาย");
  const cy = await write("cy@north.example", "京都の東です。주문을 취소");
  const cases = {
    "ann@north.example": [ann],
    "<ANN@so": [bo],
    "bo@south.example": [ann],
    "@north.example": [cy, bo, ann],
    "#1042": [ann],
    so1042: [ann],
    "order １０４": [bo, ann],
    "JOSE lodz": [ann],
    hauptstrasse: [ann],
    東京: [bo],
    東: [cy, bo],
    ｶｯﾌﾟが割れ: [bo],
    เสียหาย: [bo],
    주문: [cy],
    "went 京都": [],
    "%' \0": [],
  };
  const check = async () => {
    for (const [q, ids] of Object.entries(cases)) expect(await desk.list({ q }), q).toEqual(ids);
  };
  await check();

  const { workspaceId } = desk.agent;
  const newKinds =
    "term like '%@%' or term in ('1042', 'hauptstrasse', 'lodz') or term ~ '^[\u0e00-\u0eff\u3000-\u9fff]'";
  await rawSql(`delete from ticket_terms where workspace_id = $1 and (${newKinds})`, workspaceId);
  const older = [
    [ann, "hauptstraße"],
    [ann, "łodz"],
    [bo, "สนคาเสยหาย"],
    [bo, "東"],
    [cy, "東"],
  ];
  for (const entry of older)
    await rawSql("insert into ticket_terms (workspace_id, ticket_id, term) values ($1, $2, $3)", workspaceId, ...entry);
  const migration = readdirSync("db/migrations").find((name) => name.startsWith("0005"));
  const backFill = /WITH texts AS.*?ON CONFLICT DO NOTHING/s.exec(
    readFileSync(`db/migrations/${migration}`, "utf8"),
  )[0];
  await rawSql(backFill);
  await check();
});

test("common words page through the same tickets, whether these are recent or far back", async () => {
  const desk = await newInbox();
  // Each word is on over a thousand tickets. They meet on the two newest and the three oldest.
  const made = await rawSql(
    `with numbered as (select n, gen_random_uuid() as id from generate_series(1, 2100) n),
     made as (
       insert into tickets (workspace_id, id, subject, status, revision, sender_unverified, has_hidden_text, last_message_at)
       select $1, id, '', 'open', 1, true, false, now() - n * interval '1 minute' from numbered),
     words as (
       insert into ticket_terms (workspace_id, ticket_id, term)
       select $1, id, word from numbered, unnest(array['odd', 'even']) word
       where n < 3 or n > 2097 or (n % 2 = 1) = (word = 'odd'))
     select id from numbered where n < 3 or n > 2097 order by n`,
    desk.agent.workspaceId,
  );
  const paged = [];
  let cursor = "";
  do {
    const { rows, nextCursor } = await desk.page({ q: "od even", limit: 1, cursor });
    paged.push(...rows.map(({ id }) => id));
    cursor = nextCursor;
  } while (cursor);
  expect(paged).toEqual(made.map(({ id }) => id));
  await rawSql("delete from workspaces where id = $1", desk.agent.workspaceId);
});
