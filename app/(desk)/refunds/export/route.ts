import { csvRoute } from "@/lib/http/person-route";
import { exportRefunds } from "@/lib/refunds/export-refunds";
import { refundFilters } from "@/lib/refunds/list-refunds";

export const GET = csvRoute(
  { tool: "export_refunds", permission: "refund:oversee", input: refundFilters, filename: "refunds.csv" },
  exportRefunds,
);
