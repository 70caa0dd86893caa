import { Refusal } from "@/lib/runtime/refusal";

const MAX_REPLY_BYTES = 2 ** 20;

/** The SDK waits out a Retry-After below this. Above it, it would try again after two seconds. */
const LONGEST_WAIT_SECONDS = 60;

function secondsToWait({ headers }: Response): number {
  const value = headers.get("retry-after") ?? "0";
  return /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
}

function capped(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) throw new RangeError("The model's reply is too large.");
      controller.enqueue(chunk);
    },
  });
}

/** How every provider's client reaches its server. */
export const providerFetch: typeof fetch = async (input, init) => {
  const response = await fetch(input, { ...init, redirect: "manual" });
  const refuse = async (message: string, reason: string): Promise<never> => {
    await response.body?.cancel();
    throw new Refusal("model_unavailable", message, { reason });
  };
  // It would carry the ticket, and perhaps the key, to a host that the operator did not choose.
  if (response.status >= 300 && response.status < 400) {
    return refuse("The model's server sent a redirect, which is not followed. Check AI_BASE_URL.", "provider_redirect");
  }
  const wait = response.ok ? 0 : secondsToWait(response);
  if (wait >= LONGEST_WAIT_SECONDS) {
    const message = `The model's server asks for a pause of ${Math.ceil(wait / 60)} min (HTTP ${response.status}).`;
    return refuse(message, "provider_rate_limit");
  }
  return new Response(response.body?.pipeThrough(capped()), response);
};
