// Times the desk's lists on a small desk and on a large one. It needs TEST_DATABASE_URL, since it fills the tables with SQL.
import type postgres from "postgres";
import { MAX_SELECTED } from "@/lib/tickets/limits";
import { onPostgres, time } from "./bench";

const SMALL = 1000;
const size = Number(process.argv[2] ?? 200_000);
const RUNS = 40;

const PREFIX = "00000000-0000-7000-8000-";
const idOf = (n: number): string => PREFIX + String(n).padStart(12, "0");

/** Ticket 1 is the newest. The first 300 are open and the next 300 answered; so is one in 50 of the rest. */
async function fill(sql: postgres.Sql, workspaceId: string, from: number, to: number): Promise<void> {
  const numbered = sql`(select n, (${PREFIX} || lpad(n::text, 12, '0'))::uuid as id from generate_series(${from}::int, ${to}::int) n) numbered`;
  await sql`
    insert into tickets (workspace_id, id, subject, customer_email, status, revision, sender_unverified, has_hidden_text,
      last_message_at, category, priority, assignee_id, tags)
    select ${workspaceId}, id, 'About order #' || 100000 + n, 'buyer' || n / 3 || '@customer.example',
      case when n <= 300 then 'open' when n <= 600 or n % 50 = 0 then 'answered' else 'closed' end, 1, true, false,
      now() - n * interval '1 minute',
      (array['refund_request', 'order_status', 'exchange', 'other'])[n % 4 + 1],
      case when n % 19 = 0 then 'urgent' when n % 7 = 0 then 'high' else 'normal' end,
      case when n % 3 = 0 then (select id from members where workspace_id = ${workspaceId}) end,
      array_remove(array[case when n % 5 = 0 then 'shipping' end, case when n % 997 = 0 then 'legal' end], null)
    from ${numbered}`;
  await sql`
    insert into messages (workspace_id, id, ticket_id, author, kind, text, attachments)
    select ${workspaceId}, id, id, 'customer', 'message', 'Where is my parcel?', '[]' from ${numbered}`;
  // Twelve terms a ticket: some on all, some on a tenth, and some on one.
  await sql`
    insert into ticket_terms (workspace_id, ticket_id, term)
    select ${workspaceId}, id, unnest(array['about', 'order', 'parcel', 'where', 'customer', 'example', (100000 + n)::text,
      'buyer' || n / 3, 'buyer' || n / 3 || '@customer.example', 'w' || n % 5003, 'v' || n % 101,
      (array['mug', 'apron', 'kettle', 'tent', 'lamp', 'spoon', 'rug', 'vase', 'pan', 'jug'])[n % 10 + 1]])
    from ${numbered}`;
  await sql`vacuum analyze tickets, ticket_terms, ticket_tags, messages`;
}

await onPostgres(async ({ workspaceId, sql, page, get, api }) => {
  async function measure(count: number): Promise<void> {
    const timed = async (name: string, work: (run: number) => Promise<unknown>): Promise<void> => {
      for (let warm = 0; warm < 6; warm++) await work(warm);
      await time(`${name} (${count})`, RUNS, work);
    };
    const deep = idOf(count - 100);
    const [row] = await sql`select last_message_at from tickets where id = ${deep}`;
    const lists = {
      Inbox: "",
      "Status: closed": "status=closed",
      "Assignee: me": "assignee=me",
      "Assignee: nobody": "assignee=nobody",
      "Priority: urgent": "priority=urgent",
      "Priority: low, no match": "priority=low",
      Category: "category=exchange",
      "Tag: a fifth of the tickets": "tag=shipping",
      "Tag: one in a thousand": "tag=legal",
      "Four filters": "assignee=me&priority=urgent&category=exchange&tag=shipping",
      "Search: an address": "q=buyer77@customer.example",
      "Search: an order number": "q=%23100777",
      "Search: a word on every ticket": "q=parcel",
      "Search: one letter": "q=b",
      "Search: a word and a filter": "q=kettle&assignee=me",
      "Search: no match": "q=zz",
      "Search: two common words that never meet": "q=kettle+mug",
      "A page near the end": `cursor=${new Date(row?.last_message_at).toISOString()}_${deep}`,
    };
    for (const [name, query] of Object.entries(lists)) await timed(`API: ${name}`, () => api(`/tickets?${query}`));
    await timed("Page: inbox", () => get("/inbox"));
    await timed("Page: ticket", () => get(`/tickets/${idOf(400)}`));
    await timed("Live check: inbox", () => get("/live?page=inbox&status=active"));
    await timed("Live check: ticket", () => get(`/live?page=ticket&ticketId=${idOf(400)}`));

    // The browser's own request is sent again, so no rendering in the browser is timed.
    await page.goto(`/inbox?limit=${MAX_SELECTED}`, { waitUntil: "networkidle" });
    await page.getByLabel("Select all").check();
    await page.getByRole("button", { name: "Priority" }).click();
    const sent = page.waitForRequest((request) => request.method() === "POST");
    await page.getByRole("option", { name: "High priority" }).and(page.locator("div")).click();
    const request = await sent;
    await page.getByText(`${MAX_SELECTED} tickets set to high priority.`).waitFor();
    await page.goto("about:blank");
    await timed(`Bulk action on ${MAX_SELECTED}, and the page again`, async (run) => {
      const priority = run % 2 ? "high" : "urgent";
      const answer = await page.request.fetch(request, {
        data: request.postData()?.replace("\r\nhigh\r\n", `\r\n${priority}\r\n`),
      });
      if (!(await answer.text()).includes(`set to ${priority} priority`))
        throw new Error("The bulk action did not go through.");
    });
  }

  await page.goto("about:blank");
  await fill(sql, workspaceId, 1, SMALL);
  await measure(SMALL);
  if (size <= SMALL) return;
  await fill(sql, workspaceId, SMALL + 1, size);
  await measure(size);
});
