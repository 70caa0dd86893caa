import "server-only";
import { logError } from "@/lib/runtime/log-error";
import { REFUSAL_STATUS, Refusal } from "@/lib/runtime/refusal";

export type RouteHandler = (
  request: Request,
  context: { params: Promise<Record<string, string> | undefined> },
) => Promise<Response>;

export const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function errorResponse(status: number, code: string, message: string): Response {
  const headers = status === 401 ? { ...HEADERS, "www-authenticate": "Bearer" } : HEADERS;
  return Response.json({ error: { code, message } }, { status, headers });
}

/** A refusal becomes its status and code. Any other error is logged, and says nothing to the caller. */
export async function answer(tool: string, work: () => Promise<Response>): Promise<Response> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return errorResponse(REFUSAL_STATUS[error.code], error.code, error.message);
    logError(tool, error);
    return errorResponse(500, "internal", "Something went wrong on the server.");
  }
}

export const queryOf = (request: Request): Record<string, string> =>
  Object.fromEntries(new URL(request.url).searchParams);
