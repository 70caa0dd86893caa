import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Field, SelectField } from "@/components/ui/field";
import type { Column, Import } from "@/db/schema";
import type { FormAction } from "@/lib/http/action-result";
import { findLabel } from "@/lib/orders/csv/columns";
import type { Layout } from "@/lib/orders/csv/find-layout";
import { suggestColumns } from "@/lib/orders/csv/suggest-columns";
import { cut } from "@/lib/orders/order-text";
import { DateOrderField, DecimalMarkField, STATUS_OPTIONS, StatusFields, TaxField } from "./choices";

type Choice = [column: Column, label: string, hint?: string];

const REQUIRED: Column[] = ["Name", "Created at"];

const ORDER: Choice[] = [
  ["Name", "Order number", "Rows with the same number are one order."],
  ["Email", "Customer email", "Without it, an order matches no customer."],
  ["Created at", "Order date"],
  ["Total", "Order total", "What the customer paid in all."],
  ["Currency", "Currency"],
  ["Financial Status", "Payment status"],
  [
    "Payment Reference",
    "Payment reference",
    "For Stripe, the pi_ or ch_ id. It cannot be added to a paid order later.",
  ],
  ["Refunded Amount", "Refunded so far"],
];

const LINES: Choice[] = [
  ["Lineitem name", "Product"],
  ["Lineitem sku", "SKU"],
  ["Lineitem quantity", "Quantity", "Without it, each row is one unit."],
  ["Lineitem price", "Unit price", "Without this or a line total, an order becomes a single line."],
  ["Lineitem subtotal", "Line subtotal", "For all units, before the line's discount."],
  ["Lineitem total", "Line total", "After the line's discount. Used when there is no other price."],
  ["Lineitem discount", "Line discount"],
  ["Lineitem shipping", "Line shipping", "Added up when the order has no shipping of its own."],
  ["Lineitem tax", "Line tax", "Added up when the order has no tax of its own."],
  ["Lineitem taxable", "Line is taxable"],
];

const CHARGES: Choice[] = [
  ["Subtotal", "Subtotal"],
  ["Shipping", "Shipping"],
  ["Taxes", "Tax"],
  ["Discount Amount", "Order discount"],
  ["Duties", "Duties"],
  ["Outstanding Balance", "Still to pay"],
];

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 font-semibold">{legend}</legend>
      <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2 lg:grid-cols-3">{children}</div>
    </fieldset>
  );
}

/** Each of the file's columns, with its first values. */
function columnOptions({ header, samples }: Layout): [string, string][] {
  return [...new Set(header.filter(Boolean))].map((label) => {
    const position = header.indexOf(label);
    const values = [...new Set(samples.flatMap((cells) => cells[position] || []))].slice(0, 2);
    return [label, `${label} · ${values.map((value) => cut(value, 30)).join(", ") || "empty"}`];
  });
}

export function MappingForm({ file, layout, map }: { file: Import; layout: Layout; map: FormAction }): ReactNode {
  const { header } = layout;
  const { columns, currency, status } = file.mapping;
  // A file that has been read shows how it was read. Suggestions are for one that has not.
  const chosen = { ...(file.style?.labels ?? suggestColumns(layout)), ...columns };
  const options: [string, string][] = [["", "Not in the file"], ...columnOptions(layout)];
  const fields = (choices: Choice[]): ReactNode =>
    choices.map(([column, label, hint]) => {
      const own = chosen[column];
      return (
        <SelectField
          key={column}
          name={`columns.${column}`}
          required={REQUIRED.includes(column)}
          defaultValue={own ? header[findLabel(header, own)[0] ?? -1] : ""}
          {...{ label, hint, options }}
        />
      );
    });

  return (
    <ActionForm action={map} fields={{ importId: file.id }} className="space-y-6 p-5 *:max-w-5xl">
      <p className="text-muted">
        Check which column holds what. Once you import, this is remembered for files with the same columns.
      </p>
      <Group legend="Order">{fields(ORDER)}</Group>
      <Group legend="If the file has no such column">
        <Field
          label="Currency of every order"
          name="currency"
          placeholder="USD"
          maxLength={3}
          defaultValue={currency}
        />
        <SelectField label="Status of every order" name="status" options={STATUS_OPTIONS} defaultValue={status} />
      </Group>
      <Group legend="Lines">{fields(LINES)}</Group>
      <Group legend="Charges">{fields(CHARGES)}</Group>
      <Group legend="Formats">
        <DateOrderField file={file} />
        <DecimalMarkField file={file} />
        <TaxField file={file} />
        <StatusFields file={file} />
      </Group>
      <Submit primary busy="Reading…">
        Preview
      </Submit>
    </ActionForm>
  );
}
