import "server-only";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { inWorkspace, only, type Tx } from "@/db/client";
import { articles, articleVersions } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import { AUDIENCES, TRUST_LEVELS } from "@/db/vocabulary";
import { record } from "@/lib/audit/record";
import type { Person } from "@/lib/auth/actor";
import { can } from "@/lib/auth/permissions";
import { removeInvisible, singleLine } from "@/lib/mail/parse/invisible";
import { rowId, typedText } from "@/lib/runtime/inputs";
import { found, Refusal } from "@/lib/runtime/refusal";
import { indexArticle } from "./index-article";
import { MAX_ARTICLES, MAX_BODY_CHARS, MAX_TITLE_CHARS } from "./limits";

/** An article, and the version of it that the person had before them. */
export const seenArticle = z.object({ articleId: rowId, seenVersion: z.coerce.number().int().min(1).max(1e9) });

// What a reviewer cannot see, a model must not read.
export const articleFields = z.object({
  title: z
    .string("is required")
    .overwrite((title) => singleLine(title, title.length))
    .pipe(typedText(MAX_TITLE_CHARS)),
  body: z.string("is required").overwrite(removeInvisible).pipe(typedText(MAX_BODY_CHARS)),
  audience: z.enum(AUDIENCES).default("staff"),
  trust: z.enum(TRUST_LEVELS).default("unreviewed"),
});

export const articleInput = articleFields.extend(seenArticle.partial().shape);

export type ArticleFields = z.infer<typeof articleFields>;

function checkMayApprove(person: Person, trust: ArticleFields["trust"]): void {
  if (trust === "approved" && !can(person, "article:approve")) {
    throw new Refusal("forbidden", "Only a supervisor or an admin can approve policy, or change approved policy.", {
      reason: "approved_policy",
    });
  }
}

async function lockArticle(
  tx: Tx,
  person: Person,
  articleId: string,
  seenVersion: number | undefined,
): Promise<number> {
  const [article] = await tx.select().from(articles).where(eq(articles.id, articleId)).for("no key update");
  const { version } = found(article, "article");
  if (version !== seenVersion) {
    const message = "Somebody has changed this article since you opened it. Copy your text, then open it again.";
    throw new Refusal("conflict", message, { reason: "newer_version" });
  }
  const current = and(eq(articleVersions.articleId, articleId), eq(articleVersions.version, version));
  checkMayApprove(person, only(await tx.select().from(articleVersions).where(current)).trust);
  return version;
}

async function addVersion(
  tx: Tx,
  person: Person,
  articleId: string,
  version: number,
  fields: ArticleFields,
): Promise<void> {
  const { title, body, audience, trust } = fields;
  checkMayApprove(person, trust);
  const text = { title: untrusted(title), body: untrusted(body) };
  await tx.insert(articleVersions).values({ articleId, version, ...text, audience, trust, authorId: person.memberId });
  await indexArticle(tx, articleId, version, body);
  const reason = `${audience}_${trust}`;
  await record(tx, person, {
    tool: "save_article",
    target: `article:${articleId}`,
    args: fields,
    decision: "allowed",
    reason,
  });
}

export async function createArticle(tx: Tx, person: Person, fields: ArticleFields): Promise<string> {
  if ((await tx.$count(articles)) >= MAX_ARTICLES) {
    throw new Refusal("too_large", `The knowledge base is full at ${MAX_ARTICLES.toLocaleString("en")} articles.`);
  }
  const { id } = only(await tx.insert(articles).values({ version: 1 }).returning());
  await addVersion(tx, person, id, 1, fields);
  return id;
}

/** Makes an article or its next version. Answers and drafts that rest on the earlier version stop holding. */
export function saveArticle(person: Person, input: z.infer<typeof articleInput>): Promise<string> {
  const { articleId, seenVersion, ...fields } = input;
  return inWorkspace(person, async (tx) => {
    if (!articleId) return createArticle(tx, person, fields);
    const version = (await lockArticle(tx, person, articleId, seenVersion)) + 1;
    await tx.update(articles).set({ version }).where(eq(articles.id, articleId));
    await addVersion(tx, person, articleId, version, fields);
    return articleId;
  });
}

export function deleteArticle(person: Person, { articleId, seenVersion }: z.infer<typeof seenArticle>): Promise<void> {
  return inWorkspace(person, async (tx) => {
    await lockArticle(tx, person, articleId, seenVersion);
    await tx.delete(articles).where(eq(articles.id, articleId));
    await record(tx, person, { tool: "delete_article", target: `article:${articleId}`, decision: "allowed" });
  });
}
