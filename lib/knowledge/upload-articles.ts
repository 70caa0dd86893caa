import "server-only";
import { and, eq } from "drizzle-orm";
import { inWorkspace } from "@/db/client";
import { articles, articleVersions } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Person } from "@/lib/auth/actor";
import { parseInput } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";
import { readArticleFile } from "./read-article-file";
import { type ArticleFields, articleFields, createArticle } from "./save-article";
import { isCurrentVersion } from "./sources";

export type UploadReport = { added: number; unchanged: number; problems: string[] };

/** False when the same article is here already. */
function addOnce(person: Person, fields: ArticleFields): Promise<boolean> {
  const { title, body } = articleVersions;
  return inWorkspace(person, async (tx) => {
    const same = await tx
      .select({ id: articles.id })
      .from(articles)
      .innerJoin(articleVersions, isCurrentVersion)
      .where(and(eq(title, untrusted(fields.title)), eq(body, untrusted(fields.body))));
    if (same.length === 0) await createArticle(tx, person, fields);
    return same.length === 0;
  });
}

/** One article a file. Nobody has read them here yet, so they all start unreviewed. A bad file stops no other. */
export async function uploadArticles(
  person: Person,
  files: { name: string; bytes: Uint8Array }[],
  audience: ArticleFields["audience"],
): Promise<UploadReport> {
  const report: UploadReport = { added: 0, unchanged: 0, problems: [] };
  for (const { name, bytes } of files) {
    try {
      const fields = parseInput(articleFields, { ...(await readArticleFile(name, bytes)), audience });
      report[(await addOnce(person, fields)) ? "added" : "unchanged"] += 1;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report.problems.push(`${name.slice(0, 100)}: ${error.message}`);
    }
  }
  return report;
}
