import { AMOUNT_COLUMNS, type ByColumn, COLUMNS, type Column } from "@/db/schema";
import { isStripePayment } from "@/lib/payments/objections";
import { findLabel } from "./columns";
import type { Layout } from "./find-layout";
import { namesOf } from "./known-labels";

type Table = Pick<Layout, "header" | "samples">;

const AMOUNTS: readonly Column[] = AMOUNT_COLUMNS;

function valuesOf({ header, samples }: Table, label: string): string[] {
  const position = header.indexOf(label);
  return samples.flatMap((cells) => cells[position] || []);
}

function labelsNamed({ header }: Table, names: string[]): string[] {
  return names.flatMap((name) => header[findLabel(header, name)[0] ?? -1] ?? []);
}

/** A column that is blank in the first rows may be filled later, as refunds are, so it only loses to one with values. */
function likeliest(table: Table, labels: string[]): string | undefined {
  return labels.find((label) => valuesOf(table, label).length > 0) ?? labels[0];
}

function variesWithinOrder({ header, samples }: Table, label: string, orderNumber = ""): boolean {
  const [number, position] = [header.indexOf(orderNumber), header.indexOf(label)];
  const rows = samples.filter((cells) => cells[number] && cells[position]);
  return rows.some((one) => rows.some((other) => one[number] === other[number] && one[position] !== other[position]));
}

/** Whether the first rows could be what the label says. */
function fits(table: Table, column: Column, label: string, orderNumber: string | undefined): boolean {
  const values = valuesOf(table, label);
  if (column === "Lineitem name") return values.length === 0 || values.some((value) => /\p{L}/u.test(value));
  if (!AMOUNTS.includes(column)) return true;
  if (values.some((value) => value.includes("%")) || (values.length > 0 && !/\d/.test(values.join()))) return false;
  return column.startsWith("Lineitem") || !variesWithinOrder(table, label, orderNumber);
}

/** Stripe's ids show what they are, under any label. */
function suggestPayment(table: Table): string | undefined {
  const named = labelsNamed(table, namesOf("Payment Reference"));
  const count = (label: string): number => valuesOf(table, label).filter(isStripePayment).length;
  const [atStripe] = [...named, ...table.header]
    .filter((label) => count(label) > 0)
    .sort((a, b) => count(b) - count(a));
  return (
    atStripe ?? named.find((label) => valuesOf(table, label).length > 0) ?? labelsNamed(table, ["Payment Reference"])[0]
  );
}

/** Amazon's reports give every amount by line, for all of its units and before its discount. */
function suggestAmountsByLine(table: Table): ByColumn<string> {
  const [price, shipping] = labelsNamed(table, ["item-price", "shipping-price"]);
  const [tax] = labelsNamed(table, ["item-tax"]);
  return price && shipping && tax ? { "Lineitem subtotal": price, "Lineitem shipping": shipping } : {};
}

function hasShippingDiscount(table: Table): boolean {
  const labels = labelsNamed(table, ["shipping discount", "delivery discount", "ship-promotion-discount"]);
  return labels.some((label) => /[1-9]/.test(valuesOf(table, label).join()));
}

/** The label that each column most likely has. A person confirms it, but often unread, so a doubt means no suggestion. */
export function suggestColumns(table: Table): ByColumn<string> {
  const suggested = suggestAmountsByLine(table);
  // Anywhere but at Shopify, "Name" is more often the customer's.
  const shopify = labelsNamed(table, ["Financial Status"]).length > 0;
  for (const column of COLUMNS) {
    const names = column === "Name" && shopify ? [column, ...namesOf(column)] : namesOf(column);
    const labels = labelsNamed(table, names).filter((label) => fits(table, column, label, suggested.Name));
    const label = column === "Payment Reference" ? suggestPayment(table) : likeliest(table, labels);
    if (label) suggested[column] = label;
  }
  // A total that is worked out would count shipping that was never paid.
  if (!suggested.Total && hasShippingDiscount(table)) {
    delete suggested.Shipping;
    delete suggested["Lineitem shipping"];
  }
  return suggested;
}
