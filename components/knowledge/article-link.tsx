import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/notice";
import { Text } from "@/components/ui/outside";
import type { ArticleHead } from "@/lib/knowledge/load-articles";

export function ArticleBadges({
  article: { audience, trust },
}: {
  article: Pick<ArticleHead, "audience" | "trust">;
}): ReactNode {
  return (
    <>
      {trust === "approved" ? <Badge tone="good">Approved policy</Badge> : <Badge tone="warn">Unreviewed</Badge>}
      <Badge>{audience === "public" ? "Public" : "Staff only"}</Badge>
    </>
  );
}

export function ArticleLink({ article }: { article: ArticleHead }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-xs">
      <Link href={`/knowledge/${article.articleId}`} prefetch={false} className="link wrap-anywhere">
        <Text of={article.title} />
      </Link>
      <span className="text-muted">v{article.version}</span>
      <ArticleBadges article={article} />
    </p>
  );
}
