import { type ByColumn, COLUMNS, type Column } from "@/db/schema";
import { fold, shopifyNames } from "./columns";

/**
 * What other shops and spreadsheets call each column, surest first. Shopify's own name comes before them all, unless
 * it is listed. A label that shops use for different things, such as "Item price" or "Transaction ID", is left out.
 */
// biome-ignore format: one column a line
const OTHER_NAMES: ByColumn<string> = {
  Name: "order number, order no, order nr, order id, amazon order id, order, order reference, bestellnummer, numéro de commande, número de pedido, invoice number, invoice no, invoice, number, id, name",
  Email: "customer email, billing email, email billing, buyer email, email address, customer email address, e-mail-adresse, courriel, correo electrónico",
  "Financial Status": "payment status, order status, status, zahlungsstatus, statut, estado",
  Currency: "currency code, order currency, währung, devise, moneda",
  "Created at": "order date, date created, created, created utc, created date utc, placed at, purchase date, sale date, invoice date, date, bestelldatum, datum, date de commande, fecha",
  "Payment Reference": "payment intent id, payment intent, stripe charge id, charge id, payment id",
  Total: "order total, order total amount, order amount, grand total, invoice total, total paid, amount paid, gesamtbetrag, total amount, total, amount, gesamt, montant, importe",
  Subtotal: "order subtotal, order subtotal amount, subtotal, zwischensumme",
  Shipping: "order shipping, order shipping amount, order delivery, shipping total, shipping amount, shipping, shipping cost, shipping fee, delivery fee, postage, versand, versandkosten",
  Taxes: "order total tax amount, order sales tax, order tax, tax total, total tax, taxes, tax amount, sales tax, tax, vat, mwst, tva, iva",
  "Discount Amount": "cart discount amount, order discount, discount total, total discount, discount amount, discount, rabatt, remise, descuento",
  "Refunded Amount": "amount refunded, refunded, refund amount, order refund amount, refunded total, total refunded",
  "Lineitem name": "item name, product name, product title, item, product, title, description, artikel, produkt, produit, producto",
  "Lineitem sku": "sku, item sku, product sku, product code, stock code, artikelnummer",
  "Lineitem quantity": "quantity, qty, item quantity, product quantity, quantity purchased, quantity ordered, qty ordered, units, units sold, quantity refund, menge, anzahl, quantité, cantidad",
  "Lineitem price": "unit price, price per unit, item cost, product price, price, einzelpreis, preis, prix unitaire, precio",
  "Lineitem total": "line total, item total, line amount, row total",
  "Lineitem discount": "line discount, item discount, item promotion discount",
  "Lineitem tax": "line tax, item tax",
};

export function namesOf(column: Column): string[] {
  const others = OTHER_NAMES[column]?.split(", ") ?? [];
  return [...shopifyNames(column).filter((name) => !others.includes(name.toLowerCase())), ...others];
}

export const KNOWN_LABELS = new Set(COLUMNS.flatMap(namesOf).map(fold));

const ORDER_NUMBERS = new Set(namesOf("Name").map(fold));

export function namesOrderNumber(label: string): boolean {
  return ORDER_NUMBERS.has(fold(label));
}
