import { v7 } from "uuid";
import { inWorkspace } from "@/db/client";
import type { Mapping } from "@/db/schema";
import { updateImport } from "@/lib/orders/imports/hold-import";
import { readFile } from "@/lib/orders/imports/read-file";
import { readStaged } from "@/lib/orders/imports/staged-rows";
import { openImport, storeFile } from "@/lib/orders/imports/stored-file";
import { newShop } from "./shop";

const { admin } = await newShop();

/** Stores, stages and reads a small file as an import does, and stops before its orders are written. */
export async function readCsv(file: string | Uint8Array, { encoding = "utf-8", mapping = {} as Mapping } = {}) {
  const id = v7();
  await openImport(admin, { id, fileName: null, encoding, mapping });
  await storeFile(admin, id, [Buffer.from(file)]);
  const staged = await readFile(
    admin,
    await inWorkspace(admin, (tx) => updateImport(tx, admin, id, { state: "reading" })),
  );
  const { orders, errors } = await inWorkspace(admin, (tx) =>
    readStaged(tx, staged, { from: 0, until: staged.lastRow }),
  );
  return { orders, errors: errors.sort((a, b) => a.row - b.row) };
}
