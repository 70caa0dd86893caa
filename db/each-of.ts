import { type SQL, sql } from "drizzle-orm";

/**
 * A table of `values`, in a column named `wanted`. Joined laterally, it costs one index probe a value. With `in (…)`
 * the planner scans the whole workspace while its statistics lag behind a large import, which makes that quadratic.
 */
export function eachOf(values: string[]): SQL {
  return sql`jsonb_array_elements_text(${JSON.stringify(values)}::text::jsonb) as wanted`;
}
