import "server-only";
import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Tx } from "@/db/client";
import { ticketTags } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";
import { MAX_TAG_CHARS, MAX_TAGS, MAX_TAGS_OFFERED } from "./limits";

/** One spelling for each tag: "#Late Delivery" is `late-delivery`. */
export const tagInput = z
  .string("is required")
  .overwrite((text) => text.normalize("NFKC").trim().replace(/^#/, "").toLowerCase().replace(/\s+/g, "-"))
  .max(MAX_TAG_CHARS, `is longer than ${MAX_TAG_CHARS} characters`)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_:/.-]*$/u,
    "must begin with a letter or digit, and may also hold - _ : / and dots",
  );

export function joinTags(...lists: string[][]): string[] {
  const tags = [...new Set(lists.flat())].sort();
  if (tags.length > MAX_TAGS) throw new Refusal("too_large", `A ticket holds up to ${MAX_TAGS} tags.`);
  return tags;
}

/** The tags in use. It hops from one to the next in the index, so its time does not depend on the tickets. */
export async function loadTags(tx: Tx): Promise<string[]> {
  const rows = await tx.select({ tag: sql<string>`tag` }).from(sql`(
    with recursive used(tag) as (
      (select tag from ${ticketTags} order by tag limit 1)
      union all
      select (select tag from ${ticketTags} where tag > used.tag order by tag limit 1) from used where tag is not null
    ) select tag from used where tag is not null limit ${MAX_TAGS_OFFERED}) as tags`);
  return rows.map(({ tag }) => tag);
}
