import {
  AISDKError,
  APICallError,
  type FinishReason,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  RetryError,
} from "ai";
import { logError } from "@/lib/runtime/log-error";
import { Refusal } from "@/lib/runtime/refusal";

const TOO_LONG = /context.{0,20}(?:length|window|size|limit)|too long|too many tokens/i;

export const REFUSED = "The model refused, or gave no answer.";

export const UNFINISHED: Partial<Record<FinishReason, string>> = {
  "content-filter": REFUSED,
  length: "The model's answer was cut off, and was discarded.",
};

export const modelFailure = (message: string): Refusal =>
  new Refusal("model_unavailable", message, { reason: "model_failure" });

/** Throws when the model refused or ran out of room, so that half an answer is never taken for a whole one. */
export function checkFinish(reason: FinishReason): void {
  if (UNFINISHED[reason]) throw modelFailure(UNFINISHED[reason]);
}

/** Says what went wrong in our own words. A provider's error text may repeat the prompt or the key. */
export function describeFailure(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (RetryError.isInstance(error)) return describeFailure(error.lastError);
  if (NoOutputGeneratedError.isInstance(error)) return REFUSED;
  if (NoObjectGeneratedError.isInstance(error)) {
    const malformed = error.text ? "The model's answer did not have the required form, and was discarded." : REFUSED;
    return UNFINISHED[error.finishReason ?? "stop"] ?? malformed;
  }
  if (error instanceof Error && ["TimeoutError", "AbortError"].includes(error.name))
    return "The model did not answer in time.";
  if (!AISDKError.isInstance(error)) {
    logError("model run", error);
    return "Something went wrong on the server.";
  }
  if (!APICallError.isInstance(error)) return "The model call failed.";

  const status = error.statusCode;
  if (status === undefined) return "The model's server could not be reached. Check AI_BASE_URL and the network.";
  if (status === 401 || status === 403) return `The model's server refused the key (HTTP ${status}). Check AI_API_KEY.`;
  if (status === 404)
    return "The model's server does not know this model or path (HTTP 404). Check AI_MODEL and AI_BASE_URL.";
  if (status === 413 || (status === 400 && TOO_LONG.test(error.message)))
    return "This is more text than the model takes. Lower AI_THREAD_CHARACTERS.";
  if (status === 429) return "The model's server is limiting requests (HTTP 429).";
  return status < 300
    ? "The model's server sent a reply that could not be read."
    : `The model's server answered with an error (HTTP ${status}).`;
}
