import "server-only";
import { and, eq, inArray } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { articles, articleVersions, type Source } from "@/db/schema";

export const isCurrentVersion = and(
  eq(articles.id, articleVersions.articleId),
  eq(articles.version, articleVersions.version),
);

/** Each article once, however many of its passages were used. */
export function sourcesOf(used: Source[]): Source[] {
  return [...new Map(used.map(({ articleId, version }) => [articleId, { articleId, version }])).values()];
}

export function allCurrent(sources: Source[], current: Source[]): boolean {
  return sources.every((used) =>
    current.some((now) => now.articleId === used.articleId && now.version === used.version),
  );
}

/** Whether what was derived from these still holds. The lock keeps it so until the transaction ends. */
export async function lockSources(tx: Tx, sources: Source[] = []): Promise<boolean> {
  if (sources.length === 0) return true;
  const ids = sources.map(({ articleId }) => articleId);
  const current = await tx
    .select({ articleId: articles.id, version: articles.version })
    .from(articles)
    .where(inArray(articles.id, ids))
    .for("share");
  return allCurrent(sources, current);
}
