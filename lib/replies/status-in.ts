import type { RefundCard } from "@/lib/approvals/refund-cards";
import { formatMoney } from "@/lib/money/money";
import { isReleased } from "@/lib/refunds/statuses";
import { aboutRefund } from "./draft-reply";

type Wording = [line: string, underReview: string, approved: string, declined: string, failed: string];

const WORDINGS = new Map<string, Wording>([
  ["de", ["Erstattung von {amount} für Bestellung {order}:", "in Prüfung", "genehmigt", "abgelehnt", "fehlgeschlagen"]],
  ["es", ["Reembolso de {amount} del pedido {order}:", "en revisión", "aprobado", "rechazado", "fallido"]],
  ["fr", ["Remboursement de {amount} pour la commande {order} :", "en cours d’examen", "approuvé", "refusé", "échoué"]],
  ["it", ["Rimborso di {amount} per l’ordine {order}:", "in esame", "approvato", "rifiutato", "non riuscito"]],
  [
    "nl",
    ["Terugbetaling van {amount} voor bestelling {order}:", "in behandeling", "goedgekeurd", "afgewezen", "mislukt"],
  ],
  ["pt", ["Reembolso de {amount} do pedido {order}:", "em análise", "aprovado", "recusado", "falhou"]],
]);

/** The refund's real status, which no model may put into words. It is in English for a language not listed here. */
export function statusIn(language: string, card: RefundCard): string {
  const wording = WORDINGS.get(language.slice(0, 2).toLowerCase());
  // That one asks something of the customer, which takes more than a word.
  if (!wording || (card.state.is === "approved" && card.state.refund.status === "requires_action"))
    return aboutRefund(card);
  const [line, underReview, approved, declined, failed] = wording;
  const { state, proposal } = card;
  const granted =
    state.is === "approved" && (state.refund.status === "failed" ? failed : !isReleased(state.refund) && approved);
  const status = state.is === "declined" ? declined : granted || underReview;
  const filled = line
    .replace("{amount}", () => formatMoney(proposal.payload))
    .replace("{order}", () => proposal.payload.orderNumber);
  return `${filled} ${status}.`;
}
