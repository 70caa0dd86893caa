import { Fragment, type ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/field";
import type { FinancialStatus, Import } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { ENCODINGS } from "@/lib/orders/csv/decode";
import { meaningOf } from "@/lib/orders/csv/statuses";

type Props = { file: Import };

export const STATUS_OPTIONS: [FinancialStatus | "", string][] = [
  ["", "Not chosen"],
  ["paid", "Paid"],
  ["partially_refunded", "Paid, and partly refunded"],
  ["refunded", "Paid, and refunded"],
  ["unpaid", "Not paid"],
];

export const DATE_ORDERS = { "day-first": "01/02/2025 is 1 February", "month-first": "01/02/2025 is January 2" };
export const DECIMAL_MARKS = { ".": "Point, as in 1,234.50", ",": "Comma, as in 1.234,50" };

const FROM_FILE: [string, string] = ["", "As the file shows"];

export function DateOrderField({ file }: Props): ReactNode {
  const options = [FROM_FILE, ...Object.entries(DATE_ORDERS)];
  return <SelectField label="Date order" name="dateOrder" options={options} defaultValue={file.mapping.dateOrder} />;
}

export function DecimalMarkField({ file }: Props): ReactNode {
  const options = [FROM_FILE, ...Object.entries(DECIMAL_MARKS)];
  return (
    <SelectField label="Decimal mark" name="decimalMark" options={options} defaultValue={file.mapping.decimalMark} />
  );
}

export const TAX_MODES = { added: "Tax is added to the prices", included: "Tax is included in the prices" };

export function TaxField({ file }: Props): ReactNode {
  const options: [string, string][] = [["", "As the total shows"], ...Object.entries(TAX_MODES)];
  return <SelectField label="Tax and prices" name="tax" options={options} defaultValue={file.mapping.tax} />;
}

/** Words from earlier files are listed too, so that answering for this one does not forget them. */
export function StatusFields({ file: { style, mapping } }: Props): ReactNode {
  const words = new Set([...(style?.otherStatuses ?? []), ...Object.keys(mapping.statuses ?? {})]);
  return [...words].map((word, index) => (
    <Fragment key={word}>
      <input type="hidden" name={`words.${index}`} value={word} />
      <SelectField
        label={`Status “${word}” means`}
        name={`meanings.${index}`}
        options={STATUS_OPTIONS}
        defaultValue={meaningOf(word, mapping)}
      />
    </Fragment>
  ));
}

export function EncodingForm({ file, decode }: Props & { decode: FormAction }): ReactNode {
  return (
    <ActionForm action={decode} fields={{ importId: file.id }} className="flex flex-wrap items-end gap-x-3 gap-y-1">
      <SelectField label="Encoding" name="encoding" options={Object.entries(ENCODINGS)} defaultValue={file.encoding} />
      <Submit>Use this encoding</Submit>
      <p className="w-full text-xs text-muted">
        Change it if letters such as é look wrong. Excel on Windows saves “CSV” in the code page of its language.
      </p>
    </ActionForm>
  );
}
