import type { ReactNode } from "react";
import { ArticleLink } from "@/components/knowledge/article-link";
import { Notice } from "@/components/ui/notice";
import { Outside, Quotes } from "@/components/ui/outside";
import type { Answer } from "@/lib/assistant/planner/view-runs";
import { renderMarkdown } from "@/lib/markdown/render-markdown";

/** Each claim stands over the article's own sentence, so that a person can check the one against the other. */
export function AnswerView({ answer: { claims, related, links } }: { answer: Answer }): ReactNode {
  if (claims.length === 0) {
    return (
      <div className="space-y-1">
        <p>The knowledge base has no answer to this.{related.length > 0 && " These come nearest:"}</p>
        {related.map((article) => (
          <ArticleLink key={article.articleId} article={article} />
        ))}
      </div>
    );
  }
  const cited = [...new Set(claims.map(({ article }) => article))];
  return (
    <>
      {cited.some(({ trust }) => trust === "unreviewed") && (
        <Notice tone="warn">No approved policy answers this. What follows is from unreviewed articles.</Notice>
      )}
      <Outside label="From the knowledge base">
        {claims.map(({ text, quote, article }, index) => (
          <div key={index} className="flex gap-1.5">
            <span className="shrink-0 pt-1 text-xs text-muted">[{cited.indexOf(article) + 1}]</span>
            <div className="markdown min-w-0">
              {renderMarkdown(text ?? quote, "model", links)}
              {text && <Quotes quotes={[quote]} />}
            </div>
          </div>
        ))}
      </Outside>
      {cited.map((article, index) => (
        <ArticleLink key={article.articleId} article={article} number={index + 1} />
      ))}
    </>
  );
}
