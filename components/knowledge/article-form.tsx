import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field, SelectField, TextField } from "@/components/ui/field";
import type { ArticleVersion } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import type { FormAction } from "@/lib/http/action-result";
import { MAX_TITLE_CHARS } from "@/lib/knowledge/limits";

export function AudienceField({ audience }: { audience?: string | undefined }): ReactNode {
  return (
    <SelectField
      label="Audience"
      name="audience"
      defaultValue={audience}
      options={Object.entries({ staff: "Staff only", public: "Public" })}
      hint="Replies draw only on articles that are public and approved."
    />
  );
}

type Props = { action: FormAction; mayApprove: boolean; article?: ArticleVersion; latestVersion?: number };

export function ArticleForm({ action, mayApprove, article, latestVersion }: Props): ReactNode {
  return (
    <ActionForm action={action} fields={{ articleId: article?.articleId, seenVersion: latestVersion }}>
      <Field
        label="Title"
        name="title"
        required
        maxLength={MAX_TITLE_CHARS}
        defaultValue={article && reveal(article.title)}
      />
      <TextField
        label="Text"
        name="body"
        required
        rows={14}
        defaultValue={article && reveal(article.body)}
        hint="Markdown. Headings help the search find the right section."
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <AudienceField audience={article?.audience} />
        <SelectField
          label="Trust"
          name="trust"
          defaultValue={article?.trust}
          options={Object.entries({ unreviewed: "Unreviewed", ...(mayApprove && { approved: "Approved policy" }) })}
          hint="A supervisor or an admin approves policy."
        />
      </div>
      <Submit primary>Save article</Submit>
    </ActionForm>
  );
}
