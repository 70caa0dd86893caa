import "server-only";
import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { articles, articleVersions, passages, passageTerms, type Source } from "@/db/schema";
import type { Untrusted } from "@/db/untrusted/untrusted";
import type { Trust } from "@/db/vocabulary";
import { isCurrentVersion } from "./sources";

export type Passage = Source & { title: Untrusted; heading: Untrusted; text: Untrusted };

/** Set by the calling code. No tool takes a scope, so no text can widen one. */
export type Scope = ({ readers: "customer" } | { readers: "staff"; trust?: Trust }) & { limit: number };

const MAX_QUERY_CHARS = 2000;

function within(scope: Scope): SQL | undefined {
  if (scope.readers === "staff") return scope.trust && eq(articleVersions.trust, scope.trust);
  return and(eq(articleVersions.audience, "public"), eq(articleVersions.trust, "approved"));
}

/**
 * The passages that share most with the query, by BM25 over PostgreSQL's lexemes. The scope applies before anything is
 * counted, so an article outside it cannot even change the order.
 */
export function rankPassages(tx: Tx, query: string, scope: Scope): Promise<Passage[]> {
  const lexemes = sql`tsvector_to_array(to_tsvector('english', ${query.slice(0, MAX_QUERY_CHARS).replaceAll("\0", "").toWellFormed()}))`;
  const { articleId, position, lexeme, occurrences } = passageTerms;
  // Rarity is measured against the matches, which spares a count of the whole knowledge base.
  const rarity = sql`ln(1 + count(*) over ()::float / count(*) over (partition by ${lexeme}))`;
  const hits = tx
    .select({ articleId, position, weight: sql`${rarity} * ${occurrences} / (${occurrences} + 1.2)`.as("weight") })
    .from(passageTerms)
    .innerJoin(articleVersions, eq(articleVersions.articleId, articleId))
    .innerJoin(articles, isCurrentVersion)
    .where(and(sql`${lexeme} = any((select ${lexemes})::text[])`, within(scope)))
    .as("hits");
  const best = tx
    .select({ articleId: hits.articleId, position: hits.position, score: sql`sum(${hits.weight})`.as("score") })
    .from(hits)
    .groupBy(hits.articleId, hits.position)
    .orderBy(desc(sql`score`), hits.articleId, hits.position)
    .limit(scope.limit)
    .as("best");
  return tx
    .select({
      articleId: passages.articleId,
      version: articleVersions.version,
      title: articleVersions.title,
      heading: passages.heading,
      text: passages.text,
    })
    .from(best)
    .innerJoin(passages, and(eq(passages.articleId, best.articleId), eq(passages.position, best.position)))
    .innerJoin(articleVersions, eq(articleVersions.articleId, best.articleId))
    .innerJoin(articles, isCurrentVersion)
    .orderBy(desc(best.score), best.articleId, best.position);
}
