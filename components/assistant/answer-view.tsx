import type { ReactNode } from "react";
import { ArticleLink } from "@/components/knowledge/article-link";
import { Notice } from "@/components/ui/notice";
import { Outside, Quotes } from "@/components/ui/outside";
import type { Answer } from "@/lib/assistant/planner/view-runs";
import { renderMarkdown } from "@/lib/markdown/render-markdown";

/** Each claim stands over the article's own sentence, so that a person can check the one against the other. */
export function AnswerView({ answer: { claims, related, links } }: { answer: Answer }): ReactNode {
  return (
    <>
      {claims.length === 0 && <p>The knowledge base has no answer to this.</p>}
      {claims.some(({ article }) => article.trust === "unreviewed") && (
        <Notice tone="warn">No approved policy answers this. What follows is from unreviewed articles.</Notice>
      )}
      {claims.length > 0 && (
        <Outside label="From the knowledge base">
          {claims.map(({ text, quote, article }, index) => (
            <div key={index} className="space-y-1">
              {text && <div className="markdown">{renderMarkdown(text, "model", links)}</div>}
              {text ? (
                <Quotes quotes={[quote]} />
              ) : (
                <div className="markdown">{renderMarkdown(quote, "model", links)}</div>
              )}
              {claims[index + 1]?.article !== article && <ArticleLink article={article} />}
            </div>
          ))}
        </Outside>
      )}
      {related.length > 0 && (
        <div className="space-y-1">
          <p className="eyebrow">Related</p>
          {related.map((article) => (
            <ArticleLink key={article.articleId} article={article} />
          ))}
        </div>
      )}
    </>
  );
}
