export const MISSING = { id: "00000000-0000-7000-8000-000000000000", fingerprint: "" };

/** The rival's admin is never aimed at the rival's own rows, so those must never change. */
export function pick(rows, which, rivals, by?: string) {
  if (which === "rival") return by === "rival" ? MISSING : rivals;
  return rows[which % rows.length] ?? MISSING;
}

export const pickTicket = (desk, { ticket, by }) =>
  pick(desk.tickets, ticket, { id: desk.rival.proposal.ticketId }, by);

export function pickProposal(desk, { proposal, by, among = "pending" }) {
  const all = desk.rows.proposals.toReversed();
  const pending = all.filter(({ status }) => status === among);
  return pick(pending.length > 0 ? pending : all, proposal, desk.rival.proposal, by);
}

export function noteProposal(desk, by: string, ticket, proposal, more = {}) {
  if (proposal && !desk.proposals.has(proposal.id)) desk.seen.proposed.push({ id: proposal.id, by, ticket, ...more });
}
