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
      {audience === "staff" ? <Badge>Staff only</Badge> : <span className="text-xs text-muted">Public</span>}
    </>
  );
}

export function ArticleLink({ article, number }: { article: ArticleHead; number?: number }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-xs">
      {number && <span className="text-muted">[{number}]</span>}
      <Link href={`/knowledge/${article.articleId}`} prefetch={false} className="link wrap-anywhere">
        <Text of={article.title} />
      </Link>
      <span className="text-muted">v{article.version}</span>
      <ArticleBadges article={article} />
    </p>
  );
}
