import "server-only";
import { and, desc, eq, getTableColumns, inArray, lt } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { type ArticleVersion, articles, articleVersions, members } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { idPageInput, type Page, toPage } from "@/lib/runtime/paging";
import { found } from "@/lib/runtime/refusal";
import { rankPassages } from "./retrieve";
import { isCurrentVersion } from "./sources";

/** A version without its text. */
export type ArticleHead = Omit<ArticleVersion, "body"> & { author: string };

const { body: _, ...versionColumns } = getTableColumns(articleVersions);

const selectHeads = (tx: Tx) =>
  tx
    .select({ ...versionColumns, author: members.name })
    .from(articleVersions)
    .innerJoin(members, eq(members.id, articleVersions.authorId));

/** The current version of each of these articles that still exists, in the order given. */
export async function loadHeads(tx: Tx, ids: string[]): Promise<ArticleHead[]> {
  if (ids.length === 0) return [];
  const heads = await selectHeads(tx).innerJoin(articles, isCurrentVersion).where(inArray(articles.id, ids));
  return heads.toSorted((a, b) => ids.indexOf(a.articleId) - ids.indexOf(b.articleId));
}

export const articlesInput = idPageInput.extend({ q: z.string().trim().max(200).default("") });

/** Newest first, or by relevance when there is a query. */
export function listArticles(caller: Caller, input: z.infer<typeof articlesInput>): Promise<Page<ArticleHead>> {
  const { q, limit, cursor } = input;
  return inWorkspace(caller, async (tx) => {
    if (q) {
      const ranked = await rankPassages(tx, q, { readers: "staff", limit: limit * 4 });
      const ids = [...new Set(ranked.map(({ articleId }) => articleId))].slice(0, limit);
      return { rows: await loadHeads(tx, ids), nextCursor: null };
    }
    const rows = await selectHeads(tx)
      .innerJoin(articles, isCurrentVersion)
      .where(cursor ? lt(articles.id, cursor) : undefined)
      .orderBy(desc(articles.id))
      .limit(limit + 1);
    return toPage(rows, limit, ({ articleId }) => articleId);
  });
}

export type ArticleView = { article: ArticleVersion & { author: string }; history: ArticleHead[] };

const HISTORY_SHOWN = 50;

/** One version, the current one unless another is named, and the latest versions newest first. */
export function viewArticle(caller: Caller, articleId: string, version?: number): Promise<ArticleView> {
  return inWorkspace(caller, async (tx) => {
    const ofArticle = eq(articleVersions.articleId, articleId);
    const history = await selectHeads(tx).where(ofArticle).orderBy(desc(articleVersions.version)).limit(HISTORY_SHOWN);
    const [article] = await tx
      .select({ ...getTableColumns(articleVersions), author: members.name })
      .from(articleVersions)
      .innerJoin(members, eq(members.id, articleVersions.authorId))
      .where(and(ofArticle, eq(articleVersions.version, version ?? found(history[0], "article").version)));
    return { article: found(article, "article"), history };
  });
}
