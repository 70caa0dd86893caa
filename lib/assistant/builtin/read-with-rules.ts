import type { ReaderInput, ReaderOutput } from "@/lib/assistant/reader-contract";

/** Reads a thread with rules alone. When unsure it asks. */
export function readWithRules(input: ReaderInput): ReaderOutput {
  return {
    intent: "unclear",
    summary:
      input.messages.length > 0 ? "It is not clear what the customer wants." : "The customer has not written yet.",
    quotes: [],
    openQuestions: ["What does the customer need?"],
    claimedAmount: null,
    refund: null,
  };
}
