import "server-only";
import { inArray, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { ticketTerms } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { textTerms } from "./terms";

/** For each text, so a long body cannot crowd out the subject or the address. */
const MAX_TERMS = 5000;

export async function indexTickets(
  tx: Tx,
  entries: { ticketId: string; texts: (Untrusted | string | null)[] }[],
): Promise<void> {
  const rows = entries.map(({ ticketId, texts }) => {
    const plain = texts.map((part) => (part === null || typeof part === "string" ? (part ?? "") : reveal(part)));
    return { id: ticketId, terms: [...new Set(plain.flatMap((text) => textTerms(text).slice(0, MAX_TERMS)))] };
  });
  await tx.execute(sql`
    insert into ${ticketTerms} (ticket_id, term)
    select id, unnest(terms) from jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) as entry(id uuid, terms text[])
    on conflict do nothing`);
}

export async function moveTerms(tx: Tx, from: string[], to: string): Promise<void> {
  await tx.execute(sql`
    with moved as (delete from ${ticketTerms} where ${inArray(ticketTerms.ticketId, from)} returning term)
    insert into ${ticketTerms} (ticket_id, term) select ${to}::uuid, term from moved on conflict do nothing`);
}
