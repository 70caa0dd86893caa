"use server";

import { z } from "zod";
import { readUpload } from "@/lib/demo/read-upload";
import { action } from "@/lib/http/action";
import { MAX_CSV_BYTES } from "@/lib/orders/csv/limits";
import { importOrders } from "@/lib/orders/import-orders";
import { upload } from "@/lib/runtime/inputs";

const ERRORS_SHOWN = 50;

export const importCsv = action(
  { tool: "import_orders", permission: "order:import", input: z.object({ file: upload(MAX_CSV_BYTES) }) },
  async (person, { file }) => {
    const { created, updated, unchanged, errors } = await importOrders(person, await readUpload(person, file));
    const counts = `${created} created, ${updated} updated, ${unchanged} unchanged`;
    if (errors.length === 0) return { tone: "notice", message: `${counts}.` };
    const details = errors.slice(0, ERRORS_SHOWN).map(({ row, message }) => `Row ${row}: ${message}`);
    if (errors.length > ERRORS_SHOWN) details.push(`And ${errors.length - ERRORS_SHOWN} more.`);
    return { tone: "error", message: `${counts}, ${errors.length} left out.`, details };
  },
);
