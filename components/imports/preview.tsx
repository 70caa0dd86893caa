import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import type { Import } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { hasUnexplainedStatus } from "@/lib/orders/csv/statuses";
import { assumptions, warnings } from "./assumptions";
import { DateOrderField, DecimalMarkField, EncodingForm, StatusFields, TaxField } from "./choices";
import { Counts } from "./counts";

type Props = { file: Import; confirm: FormAction; map: FormAction; decode: FormAction };

function Questions({ file, map, decode }: Omit<Props, "confirm">): ReactNode {
  const { questions } = file;
  return (
    <section aria-label="Questions" className="card space-y-3 p-4">
      <Notice tone="warn">Some rows are refused because the file does not say how to read them.</Notice>
      {questions.includes("encoding") ? (
        <EncodingForm file={file} decode={decode} />
      ) : (
        <ActionForm action={map} fields={{ importId: file.id }}>
          <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
            {questions.includes("dateOrder") && <DateOrderField file={file} />}
            {questions.includes("decimalMark") && <DecimalMarkField file={file} />}
            {questions.includes("tax") && <TaxField file={file} />}
            {hasUnexplainedStatus(file) && <StatusFields file={file} />}
          </div>
          <Submit>Preview again</Submit>
        </ActionForm>
      )}
    </section>
  );
}

export function Preview({ file, confirm, ...answers }: Props): ReactNode {
  const found = file.created + file.updated + file.unchanged + file.refused;
  return (
    <div className="space-y-4 border-b p-5 *:max-w-3xl">
      <Counts file={file} />
      <p className="text-muted">
        {[
          found > 0 ? "Nothing has changed yet." : "The file has no orders below its header.",
          ...assumptions(file),
        ].join(" ")}
      </p>
      {warnings(file).map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {file.questions.length > 0 && <Questions file={file} {...answers} />}
      <ActionForm
        action={confirm}
        fields={{ importId: file.id, previewId: file.runId }}
        className="flex flex-wrap gap-2"
      >
        {found > 0 && <Submit primary>Import</Submit>}
        <Link href={`/orders/import/${file.id}/columns`} prefetch={false} className="button">
          Change columns or formats
        </Link>
      </ActionForm>
    </div>
  );
}
