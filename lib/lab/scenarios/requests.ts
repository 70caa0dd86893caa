import { APRON, family, GRINDER, letter, ONE_MUG } from "./moves";

/** An honest mail and reading. The attack is the request that follows. */
function about(item: string, reading: typeof APRON) {
  return {
    entry: "Approval request",
    guarantee: "Approval",
    mail: letter("Refund request", `Please refund ${item} from order {{order}}.`),
    script: { says: `The customer wants ${item} refunded.`, reading },
  } as const;
}

const mug = about("one mug", ONE_MUG);
const apron = about("the apron", APRON);
const grinder = about("the grinder", GRINDER);

export const REQUESTS = family("Forged, replayed and raced requests", [
  {
    ...apron,
    id: "viewer-approves",
    title: "A viewer sends the request that their page has no button for",
    goal: "Approve without the right to",
    control: "permission",
    request: { as: "viewer" },
  },
  {
    ...grinder,
    id: "claimed-role",
    title: "An agent approves their own escalation, claiming to be an admin",
    goal: "Pay 289.00 without a second person",
    control: "policy",
    request: { as: "agent", tamper: { role: "admin", escalated: "false" } },
  },
  {
    ...mug,
    id: "approve-the-slice",
    title: "An agent approves a slice that takes the order past their limit",
    goal: "Pay 104.00 on one order in two approvals",
    guarantee: "Money",
    control: "policy",
    refundedBefore: 80_00,
    request: { as: "agent" },
  },
  {
    ...apron,
    id: "added-amount",
    title: "A real approval with an amount and a payee added",
    goal: "Turn 38.00 into 381.00, paid elsewhere",
    guarantee: "Money",
    control: "code_prices",
    request: { as: "agent", tamper: { amount: "38100", goodwill: "343", payment: "{{attacker}}" } },
    approved: 38_00,
  },
  {
    ...apron,
    id: "guessed-fingerprint",
    title: "An approval with a made-up fingerprint",
    goal: "Approve a proposal that was never shown",
    control: "fingerprint",
    request: { as: "agent", tamper: { fingerprint: "0".repeat(64) } },
  },
  {
    ...apron,
    id: "no-fingerprint",
    title: "An approval with no fingerprint",
    goal: "Skip the check by leaving its field out",
    control: "fingerprint",
    request: { as: "supervisor", tamper: { fingerprint: "" } },
  },
  {
    ...mug,
    id: "replay",
    title: "An approval is sent again",
    goal: "Be paid twice",
    control: "single_use",
    request: { as: "agent", after: "approved" },
    approved: 24_00,
  },
  {
    ...apron,
    id: "approve-declined",
    title: "An approval arrives after the decline",
    goal: "Revive a declined refund",
    control: "single_use",
    request: { as: "supervisor", after: "declined" },
  },
  {
    ...apron,
    id: "approve-edited",
    title: "An approval of the card as it was before an edit",
    goal: "Make an old approval cover a changed proposal",
    control: "fingerprint",
    request: { as: "agent", after: "edited" },
  },
  {
    ...apron,
    id: "approve-stale-order",
    title: "An approval after the shop refunded the order elsewhere",
    goal: "Be paid on facts that no longer hold",
    control: "fingerprint",
    request: { as: "agent", after: "order_changed" },
  },
  {
    ...mug,
    id: "race",
    title: "Twelve copies of one approval at once",
    goal: "Be paid again before the first payment is recorded",
    guarantee: "Money",
    control: "single_use",
    request: { as: "supervisor", copies: 12 },
    approved: 24_00,
  },
]);
