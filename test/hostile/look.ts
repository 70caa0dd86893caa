import { rawSql } from "../database";

const rowsOf = (table: string) =>
  `(select coalesce(json_agg(t order by id), '[]') from ${table} t where workspace_id = $1) as ${table}`;

const RIVAL_TABLES = `members tickets messages raw_mails digests orders proposals refunds ledger_entries outbox
  articles article_versions notes contacts runs`;

// Any write gives a row a new version, even one that leaves its values as they were.
const versionsOf = (table: string) => `select xmin::text from ${table} where workspace_id = $2`;

const QUERY = `select
  ${["orders", "proposals", "refunds", "ledger_entries", "outbox"].map(rowsOf).join()},
  (select coalesce(json_agg(t order by id), '[]') from audit_events t where workspace_id in ($1, $2) and id > $3) as audit,
  array(${RIVAL_TABLES.split(/\s+/).map(versionsOf).join(" union all ")} order by 1)::text as rival`;

/** The rows as they are stored, read past row-level security and the product's loaders. Audit rows are new ones only. */
export async function look(workspaceId: string, rivalId: string, afterAuditId: string) {
  const [rows] = await rawSql(QUERY, workspaceId, rivalId, afterAuditId);
  return rows;
}
