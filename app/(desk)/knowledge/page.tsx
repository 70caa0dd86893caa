import type { Metadata } from "next";

import Link from "next/link";
import type { ReactNode } from "react";
import { ArticleBadges } from "@/components/knowledge/article-link";
import { Text } from "@/components/ui/outside";
import { Empty, PageHeader, Pager, Table } from "@/components/ui/page";
import { SearchBox } from "@/components/ui/search-box";
import { Time } from "@/components/ui/time";
import { can } from "@/lib/auth/permissions";
import { parseQuery, requirePerson, type SearchProps } from "@/lib/http/page";
import { articlesInput, listArticles } from "@/lib/knowledge/load-articles";

export const metadata: Metadata = { title: "Knowledge" };

export default async function KnowledgePage({ searchParams }: SearchProps): Promise<ReactNode> {
  const person = await requirePerson("desk:read");
  const input = parseQuery(articlesInput, await searchParams);
  const { rows, nextCursor } = await listArticles(person, input);
  return (
    <>
      <PageHeader title="Knowledge">
        <SearchBox action="/knowledge" query={input.q} />
        {can(person, "article:write") && (
          <Link href="/knowledge/new" prefetch={false} className="button">
            Write or upload
          </Link>
        )}
      </PageHeader>
      {rows.length > 0 ? (
        <Table columns={["Article", "Standing", "Version", "Saved"]}>
          {rows.map((article) => (
            <tr key={article.articleId}>
              <td className="font-medium wrap-anywhere">
                <Link href={`/knowledge/${article.articleId}`} prefetch={false} className="hover:underline">
                  <Text of={article.title} />
                </Link>
              </td>
              <td>
                <span className="flex flex-wrap gap-1.5">
                  <ArticleBadges article={article} />
                </span>
              </td>
              <td className="tabular-nums">{article.version}</td>
              <td className="text-muted">
                {article.author}, <Time at={article.savedAt} />
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <Empty title={input.q ? "No article matches" : "No articles yet"}>
          {input.q
            ? "Try other words."
            : "Write down your policies, and the assistant will answer and draft from them."}
        </Empty>
      )}
      <Pager cursor={nextCursor} />
    </>
  );
}
