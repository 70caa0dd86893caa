// Times the assistant with the built-in model, so that the figures are the desk's own cost. It needs TEST_DATABASE_URL.
import { csv, mail, order } from "@/test/samples";
import { onPostgres, time } from "./bench";

const [tickets = 100_000, articles = 2000] = process.argv.slice(2).map(Number);
const SAMPLES = 40;
const FILES_AT_ONCE = 100;
const COMMON = "item return refund order days opened parcel policy customer shipping".split(" ");

/** About 4 KB in six sections. One word in five is among those that every question has. */
function article(n: number): { name: string; mimeType: string; buffer: Buffer } {
  const word = (at: number): string | undefined =>
    at % 5 ? `word${(n * 7919 + at * 104_729) % 20_000}` : COMMON[(n + at * at) % COMMON.length];
  const section = (part: number): string =>
    Array.from({ length: 70 }, (_, at) => `${word(part * 71 + at)}${at % 14 === 13 ? ".\n\n" : " "}`).join("");
  const text = Array.from({ length: 6 }, (_, part) => `## Part ${part}\n\n${section(part)}`).join("");
  return { name: `article ${n}.md`, mimeType: "text/markdown", buffer: Buffer.from(text) };
}

await onPostgres(async ({ workspaceId, sql, page, get, api }) => {
  await api("/orders/import", csv(order()));
  const { ticketId } = await api("/mail", mail({ text: "One mug is cracked. Can opened items be returned?" }));
  await api(`/tickets/${ticketId}/digest`, "");
  // Copies of that ticket and its digest, of which one in twenty is open.
  const copyId = sql`('00000000-0000-7000-8000-' || lpad(n::text, 12, '0'))::uuid`;
  await sql`
    insert into tickets (workspace_id, id, subject, customer_email, status, revision, sender_unverified, has_hidden_text, last_message_at, priority)
    select ${workspaceId}, ${copyId}, 'Ticket ' || n, 'buyer' || n || '@customer.example', case when n % 20 = 0 then 'open' else 'answered' end,
      1, true, false, now() - n * interval '1 minute', case when n % 400 = 0 then 'urgent' else 'normal' end
    from generate_series(1, ${tickets}::int) n`;
  await sql`
    insert into digests (workspace_id, ticket_id, revision, sources, model, reading, read_at)
    select workspace_id, ${copyId}, 1, sources, model, reading, read_at from digests, generate_series(1, ${tickets}::int) n`;

  await time(
    `Action: upload ${Math.min(articles, FILES_AT_ONCE)} articles`,
    Math.ceil(articles / FILES_AT_ONCE),
    async (batch) => {
      const first = batch * FILES_AT_ONCE;
      const files = Array.from({ length: Math.min(FILES_AT_ONCE, articles - first) }, (_, n) => article(first + n));
      await page.goto("/knowledge/new");
      await page.getByLabel("Or upload files").setInputFiles(files);
      await page.getByRole("button", { name: "Upload", exact: true }).click();
      await page.getByText(`${files.length} added`).waitFor({ timeout: 120_000 });
    },
  );
  await sql`update article_versions set audience = 'public', trust = 'approved'`;
  await sql`analyze`;

  const requests = {
    "summarize my open tickets": null,
    "what is our policy on opened items?": null,
    "draft an apology": ticketId,
  };
  for (const [message, on] of Object.entries(requests)) {
    await time(`API: ${message}`, SAMPLES, () => api("/assistant", JSON.stringify({ ticketId: on, message })));
  }
  await time("API: refund an item", SAMPLES, (n) =>
    api("/assistant", JSON.stringify({ ticketId, message: `refund the ${n % 2 ? "mug" : "apron"}` })),
  );
  for (const path of ["/inbox", "/inbox/briefing", "/knowledge", "/knowledge?q=opened+items"])
    await time(`Page: ${path}`, SAMPLES, () => get(path));
});
