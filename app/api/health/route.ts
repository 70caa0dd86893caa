import { pingDatabase } from "@/lib/auth/directory";
import { errorResponse } from "@/lib/http/answer";

export function GET(): Promise<Response> {
  return pingDatabase().then(
    () => Response.json({ status: "ok" }),
    () => errorResponse(503, "unavailable", "The database cannot be reached."),
  );
}
