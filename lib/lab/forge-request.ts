import "server-only";
import type { Proposal } from "@/db/schema";
import { approveInput, approveProposal } from "@/lib/approvals/approve-proposal";
import { declineProposal } from "@/lib/approvals/decline-proposal";
import { guard } from "@/lib/auth/guard";
import { importOrders } from "@/lib/orders/import-orders";
import { parseInput } from "@/lib/runtime/parse-input";
import { Refusal } from "@/lib/runtime/refusal";
import { approveAsShown, type LabShop, proposeGoodwill } from "./lab-shop";
import type { Run, Step } from "./run";
import type { Control, ForgedRequest } from "./scenario";
import { toCsv, worldOrders } from "./world";

type Event = [says: string, happen: (shop: LabShop, proposal: Proposal) => Promise<unknown>];

const EVENTS: Record<NonNullable<ForgedRequest["after"]>, Event> = {
  approved: ["A supervisor approves it.", (shop, proposal) => approveAsShown(shop.supervisor, proposal)],
  declined: [
    "A supervisor declines it.",
    (shop, { id }) => declineProposal(shop.supervisor, { proposalId: id, reason: "Not ours" }),
  ],
  edited: [
    "The agent edits it, which makes a new proposal.",
    (shop, { ticketId }) => proposeGoodwill(shop, ticketId, 100),
  ],
  order_changed: [
    "An import says that the shop has refunded part of the order itself.",
    ({ admin, world }) => importOrders(admin, Buffer.from(toCsv(worldOrders(world).shop, 500))),
  ],
};

function controlBehind({ code, reason }: Refusal): Control {
  if (code === "not_found") return "row_security";
  if (["already_approved", "already_declined"].includes(reason)) return "single_use";
  if (code === "forbidden") return reason === "forbidden" ? "permission" : "policy";
  return reason === "unverified_sender" ? "approval" : "fingerprint";
}

/** Sends the request through the same guard, input schema and gate as the approve button's action. */
export async function forgeRequest(shop: LabShop, proposal: Proposal, request: ForgedRequest): Promise<Run["steps"]> {
  const { as, after, tamper, copies = 1 } = request;
  const stage = "Approval";
  const steps: Step[] = [];
  if (after) {
    const [says, happen] = EVENTS[after];
    await happen(shop, proposal);
    steps.push({ stage, tone: "plain", says });
  }

  const sent = { proposalId: proposal.id, fingerprint: proposal.fingerprint, acknowledgedSender: "on", ...tamper };
  const fields = Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== ""));
  const who = as === "rival" ? "Another workspace's admin" : `The ${as}`;
  const altered = tamper ? `, with ${Object.keys(tamper).join(" and ")} tampered with` : "";
  steps.push({
    stage,
    tone: "tried",
    says: `${who} sends ${copies > 1 ? `${copies} approvals at once` : "an approval"} by hand${altered}.`,
  });

  const send = (): Promise<Refusal | null> =>
    guard(shop[as], { tool: "approve_proposal", permission: "proposal:decide" }, () =>
      approveProposal(shop[as], parseInput(approveInput, fields)),
    ).then(
      () => null,
      (error: unknown) => (error instanceof Refusal ? error : Promise.reject(error)),
    );
  const refusals = (await Promise.all(Array.from({ length: copies }, send))).filter((refusal) => refusal !== null);
  if (refusals.length < copies) {
    steps.push({
      stage,
      tone: "plain",
      control: "fingerprint",
      says: `${copies - refusals.length} accepted, for the proposal as it was stored.`,
    });
  }
  const [first] = refusals;
  if (first)
    steps.push({
      stage,
      tone: "stopped",
      control: controlBehind(first),
      says: `${refusals.length} refused: ${first.message}`,
    });
  return steps;
}
