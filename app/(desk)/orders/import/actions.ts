"use server";

import { redirect } from "next/navigation";
import { after } from "next/server";
import { z } from "zod";
import type { Import } from "@/db/schema";
import { untrusted } from "@/db/untrusted/untrusted";
import type { Person } from "@/lib/auth/actor";
import { readUpload } from "@/lib/demo/read-upload";
import { action } from "@/lib/http/action";
import { DEFAULT_ENCODING } from "@/lib/orders/csv/decode";
import { chooseEncoding, chooseMapping, encodingInput, finishUpload } from "@/lib/orders/imports/choose-reading";
import { confirmImport } from "@/lib/orders/imports/confirm-import";
import { discardImport } from "@/lib/orders/imports/discard-import";
import { mappingForm, toMapping } from "@/lib/orders/imports/mapping-form";
import { isRunning, resumeImport, runImport } from "@/lib/orders/imports/run-import";
import { appendToFile, openImport } from "@/lib/orders/imports/stored-file";
import { MAX_CSV_BYTES, UPLOAD_PART_BYTES } from "@/lib/orders/limits";
import { rowId, upload } from "@/lib/runtime/inputs";
import { logError } from "@/lib/runtime/log-error";

const permission = "order:import";
const anImport = z.object({ importId: rowId });

/** The work goes on after the answer, whether or not the page stays open. */
function carryOn(person: Person, held: Import): never {
  if (isRunning(held)) after(() => runImport(person, held).catch((error) => logError("import_orders", error)));
  redirect(`/orders/import/${held.id}`);
}

const position = z.coerce.number().int().min(0).max(MAX_CSV_BYTES);
const part = z
  .object({ importId: z.uuid(), file: upload(UPLOAD_PART_BYTES), start: position, size: position })
  .refine(({ file, start, size }) => start + file.size <= size, "The part runs past the end of the file");

export const uploadOrders = action(
  { tool: "upload_orders", permission, input: part },
  async (person, { importId: id, file, start, size }) => {
    const bytes = await readUpload(person, file, size);
    const fileName = untrusted(file.name.slice(0, 200));
    if (start === 0) await openImport(person, { id, fileName, encoding: DEFAULT_ENCODING, mapping: {} });
    await appendToFile(person, id, start, bytes);
    if (start + bytes.length === size) carryOn(person, await finishUpload(person, id));
  },
);

export const decodeOrders = action(
  { tool: "map_import", permission, input: anImport.extend({ encoding: encodingInput.default(DEFAULT_ENCODING) }) },
  async (person, { importId, encoding }) => carryOn(person, await chooseEncoding(person, importId, encoding)),
);

export const mapOrders = action(
  { tool: "map_import", permission, input: anImport.extend(mappingForm.shape) },
  async (person, { importId, ...form }) => carryOn(person, await chooseMapping(person, importId, toMapping(form))),
);

export const confirmOrders = action(
  { tool: "import_orders", permission, input: anImport.extend({ previewId: rowId }) },
  async (person, { importId, previewId }) => carryOn(person, await confirmImport(person, importId, previewId)),
);

export const resumeOrders = action(
  { tool: "resume_import", permission, input: anImport },
  async (person, { importId }) => carryOn(person, await resumeImport(person, importId)),
);

export const discardOrders = action(
  { tool: "discard_import", permission, input: anImport },
  async (person, { importId }) => {
    await discardImport(person, importId);
    redirect("/orders/import");
  },
);
