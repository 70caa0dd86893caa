import "server-only";
import { z } from "zod";
import { inWorkspace, type Tx } from "@/db/client";
import { type Import, type Mapping, mapping } from "@/db/schema";
import { record } from "@/lib/audit/record";
import type { Caller } from "@/lib/auth/actor";
import { isCurrency } from "@/lib/money/money";
import { findLabel, readHeader } from "@/lib/orders/csv/columns";
import { ENCODINGS } from "@/lib/orders/csv/decode";
import { findLayout, type Layout } from "@/lib/orders/csv/find-layout";
import { Refusal } from "@/lib/runtime/refusal";
import { lockImport, updateImport } from "./hold-import";
import { chargeRereading } from "./sandbox-limits";
import { findSavedMapping } from "./saved-mappings";
import { readChunk } from "./stored-file";

export const encodingInput = z
  .string()
  .toLowerCase()
  .pipe(z.enum(Object.keys(ENCODINGS)));

export const mappingInput = mapping.refine(({ currency }) => currency === undefined || isCurrency(currency), {
  path: ["currency"],
  error: "is not a currency code such as USD",
});

export async function layoutOf(tx: Tx, file: Pick<Import, "id" | "encoding" | "mapping">): Promise<Layout> {
  return findLayout(await readChunk(tx, file.id, 0), file.encoding, file.mapping);
}

/** A file that its saved mapping or Shopify's names explain is read at once. Any other waits for a person. */
async function recognize(tx: Tx, file: Import): Promise<Partial<Import>> {
  let known: Mapping = {};
  try {
    const { header, headerRow } = await layoutOf(tx, file);
    const labels = Object.values(file.mapping.columns ?? {});
    const fits = labels.every((label) => label === null || findLabel(header, label).length > 0);
    known = fits && Object.keys(file.mapping).length > 0 ? file.mapping : ((await findSavedMapping(tx, header)) ?? {});
    readHeader(header, headerRow, known);
    return { state: "reading", mapping: known };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { state: "mapping", mapping: known };
  }
}

export function finishUpload(caller: Caller, id: string): Promise<Import> {
  return inWorkspace(caller, async (tx) => {
    const file = await lockImport(tx, id, ["uploading"]);
    return updateImport(tx, caller, id, await recognize(tx, file));
  });
}

async function choose(
  caller: Caller,
  id: string,
  decide: (tx: Tx, file: Import) => Promise<Partial<Import>>,
): Promise<Import> {
  await chargeRereading(caller);
  return inWorkspace(caller, async (tx) => {
    const changes = await decide(tx, await lockImport(tx, id, ["mapping", "ready"]));
    await record(tx, caller, { tool: "map_import", target: `import:${id}`, args: changes, decision: "allowed" });
    return updateImport(tx, caller, id, { ...changes, position: 0, problem: null });
  });
}

export function chooseEncoding(caller: Caller, id: string, encoding: string): Promise<Import> {
  return choose(caller, id, async (tx, file) => ({ encoding, ...(await recognize(tx, { ...file, encoding })) }));
}

/** Adds to what was chosen before, so that one question can be answered by itself. */
export function chooseMapping(caller: Caller, id: string, choices: Mapping): Promise<Import> {
  return choose(caller, id, async (tx, file) => {
    const chosen = { ...file.mapping, ...choices };
    const { header, headerRow } = await layoutOf(tx, { ...file, mapping: chosen });
    readHeader(header, headerRow, chosen);
    return { state: "reading", mapping: chosen };
  });
}
