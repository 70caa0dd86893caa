import "server-only";
import { v7 } from "uuid";
import { inWorkspace } from "@/db/client";
import type { Import, Mapping } from "@/db/schema";
import type { Caller } from "@/lib/auth/actor";
import { Refusal } from "@/lib/runtime/refusal";
import { DEFAULT_ENCODING } from "./csv/decode";
import { layoutOf } from "./imports/choose-reading";
import { beginWriting } from "./imports/confirm-import";
import { dropImport } from "./imports/discard-import";
import { Superseded, step } from "./imports/hold-import";
import { listErrors } from "./imports/load-imports";
import { readFile } from "./imports/read-file";
import { findSavedMapping } from "./imports/saved-mappings";
import { openImport, storeFile } from "./imports/stored-file";
import { walkOrders } from "./imports/walk-orders";
import type { RowError } from "./incoming-order";
import { MAX_ERRORS } from "./limits";

export type ImportResult = Pick<Import, "created" | "updated" | "unchanged" | "refused"> & { errors: RowError[] };

type Body = Uint8Array | AsyncIterable<Uint8Array>;

/** No person sees a preview here, so a saved mapping applies only when it is asked for. */
type Options = { encoding?: string | undefined; mapping?: Mapping | "saved" | undefined };

async function storeAndRead(caller: Caller, id: string, body: Body, useSaved: boolean): Promise<void> {
  await storeFile(caller, id, body instanceof Uint8Array ? [body] : body);
  const stored = await step(caller, id, async (tx, file) => {
    const mapping = useSaved ? await findSavedMapping(tx, (await layoutOf(tx, file)).header) : file.mapping;
    if (mapping) return { state: "reading", mapping };
    throw new Refusal("invalid_input", "No mapping is saved for these columns. Import such a file on the page once.");
  });
  await readFile(caller, stored);
}

/** The import page's steps in one call, without the preview. */
export async function importOrders(
  caller: Caller,
  body: Body,
  { encoding = DEFAULT_ENCODING, mapping = {} }: Options = {},
): Promise<ImportResult> {
  const id = v7();
  await openImport(caller, { id, fileName: null, encoding, mapping: mapping === "saved" ? {} : mapping });
  try {
    await storeAndRead(caller, id, body, mapping === "saved");
  } catch (error) {
    // Nobody discarded it: the log gets the refusal itself.
    if (!(error instanceof Superseded)) await inWorkspace(caller, (tx) => dropImport(tx, id));
    throw error;
  }

  const confirmed = await step(caller, id, (tx, file) => beginWriting(tx, caller, file));
  const { created, updated, unchanged, refused } = await walkOrders(caller, confirmed);
  const errors = refused > 0 ? (await listErrors(caller, id, { after: 0, limit: MAX_ERRORS })).rows : [];
  return { created, updated, unchanged, refused, errors };
}
