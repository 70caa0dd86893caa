import "server-only";
import { and, eq, exists, gte, lt, type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { tickets, ticketTerms } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";

const MAX_TERMS = 5000;

// Chinese and Japanese put no spaces between words, so each of their characters is a term.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

function termsOf(text: string): string[] {
  const folded = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(UNSPACED, " $& ");
  return [...new Set(folded.match(/[\p{L}\p{N}]{1,40}/gu))];
}

export async function indexTickets(
  tx: Tx,
  entries: { ticketId: string; texts: (Untrusted | string | null)[] }[],
): Promise<void> {
  const rows = entries.map(({ ticketId, texts }) => {
    const text = texts.map((part) => (part === null || typeof part === "string" ? part : reveal(part))).join(" ");
    return { id: ticketId, terms: termsOf(text).slice(0, MAX_TERMS) };
  });
  await tx.execute(sql`
    insert into ${ticketTerms} (ticket_id, term)
    select id, unnest(terms) from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) as entry(id uuid, terms text[])
    on conflict do nothing`);
}

/** Every word of the query must begin a word of the ticket. */
export function matchesQuery(tx: Tx, query: string): SQL | undefined {
  const terms = termsOf(query);
  if (terms.length === 0) return sql`false`;
  const beginsWith = (term: string) => and(gte(ticketTerms.term, term), lt(ticketTerms.term, `${term}\u{10FFFF}`));
  return and(
    ...terms.slice(0, 12).map((term) =>
      exists(
        tx
          .select()
          .from(ticketTerms)
          .where(and(eq(ticketTerms.ticketId, tickets.id), beginsWith(term))),
      ),
    ),
  );
}
