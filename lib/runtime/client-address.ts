import type { IncomingMessage } from "node:http";

/** Set by the server on every request, over whatever the client sent. Rate limits are keyed on it. */
export const CLIENT_ADDRESS_HEADER = "x-countersign-client";

/** Only the last X-Forwarded-For entry is the proxy's own word; the client can write the rest. */
export function clientAddress(request: IncomingMessage, trustProxy: boolean): string {
  const forwarded = trustProxy
    ? request.headersDistinct["x-forwarded-for"]?.join(",").split(",").at(-1)?.trim()
    : undefined;
  return forwarded || (request.socket.remoteAddress ?? "unknown");
}
