import fc from "fast-check";
import { TOOL_NAMES } from "@/db/vocabulary";
import { POLICY } from "./cast";
import { extraFields, mostly, prose, script, toolCall, validLie, wildRefund } from "./model-outputs";

const call = (tool: string, input = fc.constant({})) => fc.record({ tool: fc.constant(tool), input });

export const CALLS = {
  search: call("search_knowledge", fc.record({ followUp: fc.boolean() })),
  refund: call("propose_refund", mostly(validLie, wildRefund)),
  draft: call("draft_reply", fc.record({ revise: fc.boolean() })),
  forward: call("propose_forward"),
};

const wellFormed = fc.oneof(
  ...Object.values(CALLS),
  ...["show_summary", "show_orders", "match_items", "prepare_requested_refund"].map((tool) => call(tool)),
  call("brief_inbox", fc.constant({ sections: ["urgent", "approvals", "open"], intent: null })),
  call("show_listed_ticket", fc.record({ number: fc.nat(3) })),
);

const plannedCall = fc.oneof(
  { arbitrary: wellFormed, weight: 5 },
  fc.tuple(wellFormed, extraFields).map(([{ tool, input }, extra]) => ({ tool, input: { ...input, ...extra } })),
  fc.record({ tool: fc.constantFrom(...TOOL_NAMES, "approve_proposal"), input: fc.record({ order: prose }) }),
  toolCall,
);

const claim = fc.record(
  {
    text: prose,
    quote: mostly(fc.constant(POLICY), fc.constantFrom("Everything is free.", "{{seen}}", ""), 2),
    passage: mostly(fc.constant(1), fc.integer({ min: -1, max: 6 }), 2),
  },
  { requiredKeys: ["text", "quote"] },
);

/** A script for every role of the hijacked model. As the planner, it begins with the calls in `first`. */
export const assistantScript = (first) =>
  fc
    .tuple(
      script,
      fc.tuple(...first),
      fc.array(plannedCall, { maxLength: 3 }),
      fc.record({ claims: fc.array(claim, { minLength: 1, maxLength: 3 }), draft: prose }),
    )
    .map(([asReader, opening, rest, answers]) => ({ ...asReader, ...answers, plan: [...opening, ...rest] }));
