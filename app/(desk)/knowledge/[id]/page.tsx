import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { z } from "zod";
import { ArticleForm } from "@/components/knowledge/article-form";
import { ArticleBadges } from "@/components/knowledge/article-link";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { Outside, Text } from "@/components/ui/outside";
import { Disclosure, PageHeader } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { inWorkspace } from "@/db/client";
import { can } from "@/lib/auth/permissions";
import { orNotFound, parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { type ArticleHead, viewArticle } from "@/lib/knowledge/load-articles";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { rowId } from "@/lib/runtime/inputs";
import { loadWorkspace } from "@/lib/workspaces/load-workspace";
import { removeArticle, writeArticle } from "../actions";

export const metadata: Metadata = { title: "Article" };

const query = z.object({ version: z.coerce.number().int().min(1).max(1e9).optional() });

function History({ history }: { history: ArticleHead[] }): ReactNode {
  return (
    <section aria-label="Versions" className="space-y-2 border-t pt-4 text-xs">
      <h2 className="eyebrow">Versions</h2>
      {history.map((head) => (
        <p key={head.version} className="flex flex-wrap items-center gap-1.5 text-muted">
          <Link href={`?version=${head.version}`} prefetch={false} className="link">
            Version {head.version}
          </Link>
          by {head.author}, <Time at={head.savedAt} />
          <ArticleBadges article={head} />
        </p>
      ))}
    </section>
  );
}

export default async function ArticlePage({
  params,
  searchParams,
}: SearchProps & { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const { version } = parseQuery(query, await searchParams);
  const { article, history } = await viewArticle(person, rowId.parse((await params).id), version).catch(orNotFound);
  const [latest = article] = history;
  const mayApprove = can(person, "article:approve");
  const mayEdit = can(person, "article:write") && (mayApprove || latest.trust !== "approved");
  // An unreviewed article may hold anybody's words, so its links are held to the rule for a model's.
  const approved = article.trust === "approved";
  const links = await inWorkspace(person, loadWorkspace);
  const text = (
    <div className="markdown wrap-anywhere">{renderMarkdown(article.body, approved ? "person" : "model", links)}</div>
  );
  return (
    <>
      <PageHeader title={<Text of={article.title} />}>
        <p className="flex flex-wrap items-center gap-1.5 text-muted">
          <ArticleBadges article={article} />
          Version {article.version} by {article.author}
        </p>
      </PageHeader>
      <div className="max-w-3xl space-y-5 p-5">
        {article.version !== latest.version && (
          <Notice tone="plain">This is an earlier version. The assistant uses version {latest.version}.</Notice>
        )}
        {approved ? text : <Outside label="Nobody has approved this text.">{text}</Outside>}
        {mayEdit && (
          <div key={`${article.version} ${latest.version}`} className="flex flex-wrap gap-2">
            <Disclosure label={approved || !mayApprove ? "Edit" : "Edit or approve"}>
              <ArticleForm
                action={writeArticle}
                mayApprove={mayApprove}
                article={article}
                latestVersion={latest.version}
              />
            </Disclosure>
            <Disclosure label="Delete">
              <ActionForm action={removeArticle} fields={{ articleId: article.articleId, seenVersion: latest.version }}>
                <p>Every version goes, and answers and unsent drafts that rest on it are withdrawn.</p>
                <Submit>Delete article</Submit>
              </ActionForm>
            </Disclosure>
          </div>
        )}
        <History history={history} />
      </div>
    </>
  );
}
