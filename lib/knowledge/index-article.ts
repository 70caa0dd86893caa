import "server-only";
import { eq, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { articleVersions, passages, passageTerms } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { Refusal } from "@/lib/runtime/refusal";
import { MAX_PASSAGES } from "./limits";
import { splitPassages } from "./split-passages";

/** Replaces an article's passages and their index entries. A word of the title or the heading counts twice. */
export async function indexArticle(tx: Tx, articleId: string, version: number, body: string): Promise<void> {
  const pieces = splitPassages(body);
  if (pieces.length === 0) throw new Refusal("invalid_input", "The article has no text.");
  if (pieces.length > MAX_PASSAGES) {
    throw new Refusal("too_large", `The article has more than ${MAX_PASSAGES} sections. Split it.`);
  }
  await tx.delete(passages).where(eq(passages.articleId, articleId));
  await tx.insert(passages).values(
    pieces.map(({ heading, text }, position) => ({
      articleId,
      position,
      heading: untrusted(heading),
      text: untrusted(text),
    })),
  );
  await tx.execute(sql`
    insert into ${passageTerms} (lexeme, article_id, position, occurrences)
    select lexeme, article_id, position, cardinality(positions)
    from ${passages} join ${articleVersions} using (workspace_id, article_id),
      unnest(to_tsvector('english', repeat(title || ' ' || heading || ' ', 2) || text))
    where article_id = ${articleId} and version = ${version} and length(lexeme) <= 100`);
}
