import { APICallError, NoObjectGeneratedError, NoOutputGeneratedError, RetryError } from "ai";

/** Says what went wrong in our own words. A provider's error text may repeat the prompt or the key. */
export function describeFailure(error: unknown): string {
  if (RetryError.isInstance(error)) return describeFailure(error.lastError);
  if (NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error)) {
    return "The model's answer did not have the required form, and was discarded.";
  }
  if (error instanceof Error && ["TimeoutError", "AbortError"].includes(error.name))
    return "The model did not answer in time.";
  if (!APICallError.isInstance(error)) return "The model call failed.";

  const status = error.statusCode;
  if (status === undefined) return "The model's server could not be reached. Check AI_BASE_URL and the network.";
  if (status === 401 || status === 403) return `The model's server refused the key (HTTP ${status}). Check AI_API_KEY.`;
  if (status === 404)
    return "The model's server does not know this model or path (HTTP 404). Check AI_MODEL and AI_BASE_URL.";
  if (status === 429) return "The model's server is limiting requests (HTTP 429).";
  return status < 300
    ? "The model's server sent a reply that could not be read."
    : `The model's server answered with an error (HTTP ${status}).`;
}
