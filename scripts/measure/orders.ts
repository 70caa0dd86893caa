// Times the order and customer pages on a large shop. It needs TEST_DATABASE_URL, since it fills the table with SQL.
import { onPostgres, time } from "./bench";

const size = Number(process.argv[2] ?? 1_000_000);

await onPostgres(async ({ workspaceId, sql, get }) => {
  // One customer has a hundredth of all orders, and the others have five each.
  await sql`
    insert into orders (workspace_id, id, number, email, currency, placed_at, payment_state, total, shipping,
      refunded_in_export, refunded_elsewhere, lines)
    select ${workspaceId}, ('00000000-0000-7000-8000-' || lpad(n::text, 12, '0'))::uuid, '#' || n,
      case when n % 100 = 0 then 'trade' else 'buyer' || n / 5 end || '@customer.example',
      'USD', now() - n * interval '1 minute', 'paid', 2400, 0, 0, 0,
      '[{"key": "k", "title": "Mug", "quantity": 1, "unitPrice": 2400, "paid": 2400}]'
    from generate_series(1, ${size}::int) n`;
  await sql`analyze orders`;
  const idOf = async (number: string): Promise<string> =>
    (await sql`select id from orders where workspace_id = ${workspaceId} and number = ${number}`)[0]?.id;

  const paths = {
    "Orders, first page": "/orders",
    "Search: one number": `/orders?q=${size - 1}`,
    "Search: one email": "/orders?q=buyer7@customer.example",
    "Search: 1, a ninth of the numbers": "/orders?q=1",
    "Search: b, nearly every email": "/orders?q=b",
    "Search: no match": "/orders?q=zz",
    "An order": `/orders/${await idOf("#7")}`,
    "A customer with five orders": `/customers/${await idOf("#7")}`,
    "A customer with 1% of the orders": `/customers/${await idOf("#100")}`,
  };
  for (const [name, path] of Object.entries(paths)) await time(name, 40, () => get(path));
});
