import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import type { Import } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { readingOf } from "@/lib/orders/csv/file-style";
import { hasUnexplainedStatus } from "@/lib/orders/csv/statuses";
import { DATE_ORDERS, DateOrderField, DECIMAL_MARKS, DecimalMarkField, EncodingForm, StatusFields } from "./choices";
import { Counts } from "./counts";

type Props = { file: Import; confirm: FormAction; map: FormAction; decode: FormAction };

/** What was taken from the mapping and not from the file. It may have been saved long ago, so it is spelt out. */
function assumptions({ style, mapping }: Import): string[] {
  if (!style) return [];
  const { labels } = style;
  const { dateOrder, decimalMark } = readingOf(style, mapping);
  return [
    !labels.Currency && `Every order is in ${mapping.currency}.`,
    !labels["Financial Status"] && `Every order counts as ${mapping.status?.replace("_", " ")}.`,
    mapping.dateOrder && dateOrder && `${DATE_ORDERS[dateOrder]}.`,
    mapping.decimalMark && decimalMark && `Decimal mark: ${DECIMAL_MARKS[decimalMark].toLowerCase()}.`,
    !(labels["Lineitem price"] ?? labels["Lineitem total"]) &&
      "There are no line prices, so each order becomes one line.",
  ].flatMap((sentence) => sentence || []);
}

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
