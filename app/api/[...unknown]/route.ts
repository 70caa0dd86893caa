import { errorResponse } from "@/lib/http/answer";

function unknown(): Response {
  return errorResponse(404, "not_found", "There is no such API call.");
}

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
