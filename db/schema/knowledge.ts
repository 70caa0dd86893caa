import { foreignKey, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { z } from "zod";
import { byteOrderedText, instant, untrustedText } from "../columns";
import { AUDIENCES, TRUST_LEVELS } from "../vocabulary";
import { members } from "./auth";
import { tenantKey, tenantReference, tenantRow, workspaceId } from "./workspaces";

export const articles = pgTable("articles", { ...tenantRow(), version: integer().notNull() }, (t) => [tenantKey(t)]);

/** A version is never changed. New text, another audience and an approval each make the next one. */
export const articleVersions = pgTable(
  "article_versions",
  {
    workspaceId: workspaceId(),
    articleId: uuid().notNull(),
    version: integer().notNull(),
    title: untrustedText().notNull(),
    body: untrustedText().notNull(),
    audience: text({ enum: AUDIENCES }).notNull(),
    trust: text({ enum: TRUST_LEVELS }).notNull(),
    authorId: uuid().notNull(),
    savedAt: instant().notNull().defaultNow(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.articleId, t.version] }),
    tenantReference("article_versions_article", [t.workspaceId, t.articleId], articles).onDelete("cascade"),
    tenantReference("article_versions_author", [t.workspaceId, t.authorId], members),
  ],
);

export type ArticleVersion = typeof articleVersions.$inferSelect;

/** Each article's current version, in pieces small enough for a prompt. */
export const passages = pgTable(
  "passages",
  {
    workspaceId: workspaceId(),
    articleId: uuid().notNull(),
    position: integer().notNull(),
    heading: untrustedText().notNull(),
    text: untrustedText().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.articleId, t.position] }),
    tenantReference("passages_article", [t.workspaceId, t.articleId], articles).onDelete("cascade"),
  ],
);

/** Each passage's tsvector, one lexeme a row: under row-level security a GIN index would go unused. */
export const passageTerms = pgTable(
  "passage_terms",
  {
    workspaceId: workspaceId(),
    lexeme: byteOrderedText().notNull(),
    articleId: uuid().notNull(),
    position: integer().notNull(),
    occurrences: integer().notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.workspaceId, t.lexeme, t.articleId, t.position] }),
    foreignKey({
      name: "passage_terms_passage",
      columns: [t.workspaceId, t.articleId, t.position],
      foreignColumns: [passages.workspaceId, passages.articleId, passages.position],
    }).onDelete("cascade"),
    index("passage_terms_by_passage").on(t.workspaceId, t.articleId, t.position),
  ],
);

/** An article as a model saw it. Whatever the model wrote holds only while that is the current version. */
export const source = z.object({ articleId: z.uuid(), version: z.int() });
export type Source = z.infer<typeof source>;
