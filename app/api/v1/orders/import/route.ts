import { z } from "zod";
import { streamBytes } from "@/lib/http/read-body";
import { route } from "@/lib/http/route";
import { importOrders } from "@/lib/orders/import-orders";
import { encodingInput, mappingInput } from "@/lib/orders/imports/choose-reading";
import { MAX_CSV_BYTES } from "@/lib/orders/limits";

const mappingParameter = z.string().transform((text, context) => {
  if (text === "saved") return text;
  try {
    const { data, error } = mappingInput.safeParse(JSON.parse(text));
    if (data) return data;
    for (const { path, message } of error.issues) context.addIssue([z.core.toDotPath(path), message].join(" ").trim());
  } catch {
    context.addIssue('must be a JSON object, or "saved"');
  }
  return z.NEVER;
});

const input = z.object({ mapping: mappingParameter.optional(), encoding: encodingInput.optional() });

export const POST = route({ tool: "import_orders", permission: "order:import", input }, (key, options, request) =>
  importOrders(key, streamBytes(request, MAX_CSV_BYTES), options),
);
