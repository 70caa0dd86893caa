// Made-up orders in the shape of Shopify's export: 79 columns, with an order's own values on its first row only.

const ADDRESS = ["Name", "Street", "Address1", "Address2", "Company", "City", "Zip", "Province", "Country", "Phone"];
const LINE = [
  "quantity",
  "name",
  "price",
  "compare at price",
  "sku",
  "requires shipping",
  "taxable",
  "fulfillment status",
  "discount",
];

const HEADER = [
  "Name,Email,Financial Status,Paid at,Fulfillment Status,Fulfilled at,Accepts Marketing,Currency,Subtotal,Shipping",
  "Taxes,Total,Discount Code,Discount Amount,Shipping Method,Created at",
  LINE.map((name) => `Lineitem ${name}`),
  ["Billing", "Shipping"].map((kind) => [...ADDRESS, "Province Name"].map((name) => `${kind} ${name}`)),
  "Notes,Note Attributes,Cancelled at,Payment Method,Payment Reference,Refunded Amount,Vendor,Outstanding Balance",
  "Employee,Location,Device ID,Id,Tags,Risk Level,Source,Phone,Receipt Number,Duties,Payment ID,Payment Terms Name",
  "Next Payment Due At,Payment References",
  [1, 2, 3, 4, 5].map((tax) => `Tax ${tax} Name,Tax ${tax} Value`),
]
  .join()
  .split(",");

/** Orders have 1, 2 and 2 lines in turn, so five rows are three orders. */
const linesIn = (order: number): number => (order % 3 === 0 ? 1 : 2);

export const ordersIn = (rows: number): number => Math.ceil(rows / 5) * 3;

const price = (order: number, line: number): number => 500 + ((order * 37 + line * 911) % 9000);
const decimal = (cents: number): string => (cents / 100).toFixed(2);

function ownValues(order: number, placed: string): Record<string, string> {
  const listed = price(order, 0) + (linesIn(order) > 1 ? 2 * price(order, 1) : 0);
  const discount = order % 4 === 0 ? 300 : 0;
  const tax = Math.round((listed - discount) * 0.08);
  const payment = `pi_${((order * 2654435761) % 2 ** 32).toString(36).padEnd(24, "X")}`;
  const street = `"${order % 900} Harbour Road, Unit ${order % 40}"`;
  const address = [`Renée Buyer ${order}`, street, street, "", "", "Portland", "'97201", "OR", "US", "+15035550100"];
  return {
    ...Object.fromEntries(
      ["Billing", "Shipping"].flatMap((kind) => ADDRESS.map((name, at) => [`${kind} ${name}`, address[at]])),
    ),
    "Financial Status": "paid",
    "Paid at": placed,
    "Fulfillment Status": "fulfilled",
    "Fulfilled at": placed,
    Currency: "USD",
    Subtotal: decimal(listed - discount),
    Shipping: "6.00",
    Taxes: decimal(tax),
    Total: decimal(listed - discount + 600 + tax),
    "Discount Amount": decimal(discount),
    "Shipping Method": "Standard",
    "Payment Method": "Stripe",
    "Payment Reference": payment,
    "Payment ID": payment,
    "Payment References": payment,
    "Refunded Amount": "0.00",
    "Outstanding Balance": "0.00",
    Id: String(6e12 + order),
    "Tax 1 Name": "State Tax 8%",
    "Tax 1 Value": decimal(tax),
  };
}

function record(order: number, line: number): string {
  const placed = `${new Date(1.7e12 + order * 60_000).toISOString().slice(0, 19).replace("T", " ")} -0500`;
  const product = (order + line * 7) % 500;
  const cells: Record<string, string> = {
    ...(line === 0 && ownValues(order, placed)),
    Name: `#${100_000 + order}`,
    Email: `buyer${order % 50_000}@customer.example`,
    "Created at": placed,
    "Lineitem quantity": String(line + 1),
    "Lineitem name": `Stoneware serving bowl - Glaze ${product}`,
    "Lineitem price": decimal(price(order, line)),
    "Lineitem sku": `BOWL-${product}`,
    "Lineitem requires shipping": "true",
    "Lineitem taxable": "true",
    "Lineitem fulfillment status": "fulfilled",
    "Lineitem discount": "0.00",
    Vendor: "Harbour Pottery",
  };
  return `${HEADER.map((name) => cells[name] ?? "").join()}\n`;
}

/** `sorted` puts every second line before every first one, as sorting by quantity would. */
export function* exportLines(rows: number, sorted: boolean): Generator<string> {
  yield `${HEADER.join()}\n`;
  for (const lines of sorted ? [[1], [0]] : [[0, 1]]) {
    for (let order = 0; order < ordersIn(rows); order++) {
      for (const line of lines) if (line < linesIn(order)) yield record(order, line);
    }
  }
}
