import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ArticleForm, AudienceField } from "@/components/knowledge/article-form";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page";
import { can } from "@/lib/auth/permissions";
import { requirePerson } from "@/lib/http/page";
import { MAX_FILES } from "@/lib/knowledge/limits";
import { ARTICLE_FILES } from "@/lib/knowledge/read-article-file";
import { uploadFiles, writeArticle } from "../actions";

export const metadata: Metadata = { title: "New article" };

export default async function NewArticlePage(): Promise<ReactNode> {
  const person = await requirePerson("article:write");
  return (
    <>
      <PageHeader title="New article" />
      <div className="grid max-w-6xl items-start gap-5 p-5 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <section aria-label="Write" className="card p-5">
          <ArticleForm action={writeArticle} mayApprove={can(person, "article:approve")} />
        </section>
        <section aria-label="Upload" className="card p-5">
          <ActionForm action={uploadFiles}>
            <Field
              label="Or upload files"
              type="file"
              name="files[]"
              multiple
              required
              accept={ARTICLE_FILES.join()}
              hint={`Markdown, text or HTML. Up to ${MAX_FILES} files of 1 MB each, one article a file.`}
            />
            <AudienceField />
            <Submit busy="Uploading…">Upload</Submit>
          </ActionForm>
        </section>
      </div>
    </>
  );
}
