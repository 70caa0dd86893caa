import { z } from "zod";
import { readBytes, route } from "@/lib/http/route";
import { MAX_CSV_BYTES } from "@/lib/orders/csv/limits";
import { importOrders } from "@/lib/orders/import-orders";

export const POST = route(
  { tool: "import_orders", permission: "order:import", input: z.object({}) },
  async (key, _, request) => importOrders(key, await readBytes(request, MAX_CSV_BYTES)),
);
