import { type ByColumn, COLUMNS, type Column } from "@/db/schema";
import { findLabel, fold, shopifyNames } from "./columns";

/** What other shops and spreadsheets call each column, likeliest first. These only suggest: a person confirms. */
// biome-ignore format: one column a line
const OTHER_NAMES: ByColumn<string> = {
  Name: "order number, order no, order nr, order id, order, order reference, invoice number, invoice no, invoice, number, id, bestellnummer, numéro de commande, número de pedido",
  Email: "customer email, billing email, email billing, buyer email, email address, customer email address, e-mail-adresse, courriel, correo electrónico",
  "Financial Status": "payment status, order status, status, zahlungsstatus, statut, estado",
  Currency: "currency code, order currency, währung, devise, moneda",
  "Created at": "order date, date created, created, created utc, created date utc, placed at, purchase date, sale date, invoice date, date, bestelldatum, datum, date de commande, fecha",
  "Payment Reference": "payment intent id, payment intent, stripe charge id, charge id, payment id, transaction id",
  Total: "order total, order total amount, grand total, total amount, total paid, amount paid, amount, gesamtbetrag, gesamt, montant, importe",
  Subtotal: "order subtotal, order subtotal amount, zwischensumme",
  Shipping: "shipping total, shipping amount, order shipping amount, shipping cost, shipping fee, delivery fee, postage, versand, versandkosten",
  Taxes: "tax, tax total, total tax, tax amount, order total tax amount, sales tax, vat, mwst, tva, iva",
  "Discount Amount": "discount, discount total, total discount, cart discount amount, rabatt, remise, descuento",
  "Refunded Amount": "amount refunded, refunded, refund amount, order refund amount, refunded total, total refunded",
  "Lineitem name": "item name, product name, product title, item, product, title, description, artikel, produkt, produit, producto",
  "Lineitem sku": "sku, item sku, product sku, product code, stock code, artikelnummer",
  "Lineitem quantity": "quantity, qty, item quantity, product quantity, menge, anzahl, quantité, cantidad",
  "Lineitem price": "unit price, item price, item cost, product price, price, einzelpreis, preis, prix unitaire, precio",
  "Lineitem total": "line total, item total, line amount, row total",
  "Lineitem discount": "line discount, item discount",
};

const otherNames = (column: Column): string[] => OTHER_NAMES[column]?.split(", ") ?? [];

export const KNOWN_LABELS = new Set(
  COLUMNS.flatMap((column) => [...shopifyNames(column), ...otherNames(column)]).map(fold),
);

/** The label in `header` that each column most likely has. */
export function suggestColumns(header: string[]): ByColumn<string> {
  const find = (name: string): string | undefined => header[findLabel(header, name)[0] ?? -1];
  const suggested: ByColumn<string> = {};
  for (const column of COLUMNS) {
    // Anywhere but at Shopify, "Name" is more often the customer's.
    const ownLast = column === "Name" && !find("Financial Status");
    const names = [shopifyNames(column), otherNames(column)];
    const label = (ownLast ? names.toReversed() : names).flat().map(find).find(Boolean);
    if (label) suggested[column] = label;
  }
  return suggested;
}
