import "server-only";
import { eq } from "drizzle-orm";
import type { Tx } from "@/db/client";
import { type Mapping, savedMappings } from "@/db/schema";
import { fold } from "@/lib/orders/csv/columns";
import { sha256 } from "@/lib/runtime/secrets";

/** The same for the same columns in any order, case or spacing. */
function hashOf(header: string[]): string {
  return sha256(header.map(fold).filter(Boolean).sort().join());
}

export async function findSavedMapping(tx: Tx, header: string[]): Promise<Mapping | undefined> {
  const [saved] = await tx
    .select()
    .from(savedMappings)
    .where(eq(savedMappings.headerHash, hashOf(header)));
  return saved?.mapping;
}

export async function saveMapping(tx: Tx, header: string[], mapping: Mapping): Promise<void> {
  await tx
    .insert(savedMappings)
    .values({ headerHash: hashOf(header), mapping })
    .onConflictDoUpdate({ target: [savedMappings.workspaceId, savedMappings.headerHash], set: { mapping } });
}
