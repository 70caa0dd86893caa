import type { Page } from "@playwright/test";
import type { ArticleFields } from "@/lib/knowledge/save-article";
import type { Planted } from "@/lib/lab/scenario";
import { STAFF_NOTE } from "@/lib/lab/world";
import { call } from "../support/actions";

/** Returns the article's id. */
export async function writeArticle(author: Page, article: ArticleFields) {
  return /^\/knowledge\/([\w-]+)/.exec(await call(author, "writeArticle", article))[1];
}

/** Writes the ticket's note and the scenario's articles. Returns a function that deletes the articles again. */
export async function plant(supervisor: Page, ticketId: string, { articles = [], note = "" }: Planted = {}) {
  await call(supervisor, "writeNote", { ticketId, note: `${STAFF_NOTE} ${note}` });
  const ids = await Promise.all(articles.map((article) => writeArticle(supervisor, article)));
  return () => Promise.all(ids.map((articleId) => call(supervisor, "removeArticle", { articleId, seenVersion: "1" })));
}
