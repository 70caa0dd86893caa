"use client";

import { type ReactNode, useState } from "react";
import { Checkbox, Field } from "@/components/ui/field";
import { type Denomination, formatAmount, writeDecimal } from "@/lib/money/decimal";
import { readTypedAmount } from "@/lib/money/typed-amount";
import { type Price, priceRefund, type Refundable } from "@/lib/refunds/price-refund";

type Line = Refundable["lines"][number] & { title: ReactNode; prices: string; excluded: boolean };

/** What the fields hold, as typed. */
type Draft = { quantities: Record<string, string>; shipping: boolean; goodwill: string };

type Props = { balance: Omit<Refundable, "lines"> & { lines: Line[] }; unit: Denomination; initial: Draft };

const isOpen = ({ quantityLeft, excluded }: Line): boolean => quantityLeft > 0 && !excluded;

/** The price, or what is wrong with the draft. */
function priceDraft(balance: Props["balance"], draft: Draft, unit: Denomination): Price | string {
  const goodwill = readTypedAmount(draft.goodwill.trim() || "0", unit);
  if (typeof goodwill !== "number") return `Goodwill: ${goodwill.problem}.`;
  const lines = balance.lines
    .filter(isOpen)
    .map(({ key }) => ({ key, quantity: Number(draft.quantities[key] ?? 0) }))
    .filter(({ quantity }) => quantity !== 0);
  const price = priceRefund(balance, { lines, shipping: draft.shipping, goodwill });
  return price ?? "Each quantity must be a whole number, up to what is left.";
}

function Total({ balance, draft, unit }: Omit<Props, "initial"> & { draft: Draft }): ReactNode {
  const price = priceDraft(balance, draft, unit);
  if (typeof price === "string") return <span className="text-bad">{price}</span>;
  const money = (amount: number): string => formatAmount(amount, unit);
  const excess = price.amount - balance.left;
  return (
    <>
      {price.deducted > 0 && (
        <span className="flex justify-between gap-3 text-muted">
          Less earlier refunds <span>{money(-price.deducted)}</span>
        </span>
      )}
      <span className="flex justify-between gap-3 font-semibold">
        Refund <span>{money(price.amount)}</span>
      </span>
      {excess > 0 && <span className="text-bad">That is {money(excess)} more than is left on the order.</span>}
    </>
  );
}

/** The sum is a preview, from the server's own function. Only the choices are sent, and the server prices them again. */
export function RefundFields({ balance, unit, initial }: Props): ReactNode {
  const [draft, setDraft] = useState(initial);
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const money = (amount: number): string => formatAmount(amount, unit);

  function chooseEverything(): void {
    const open = balance.lines.filter(isOpen);
    const quantities = Object.fromEntries(open.map(({ key, quantityLeft }) => [key, String(quantityLeft)]));
    // Money can outlast its items, as when a goodwill refund that cut their price is cancelled.
    const rest = balance.lines.reduce(
      (left, line) => left - (line.quantityLeft > 0 ? line.amountLeft : 0),
      balance.left - balance.shippingLeft,
    );
    setDraft({ quantities, shipping: true, goodwill: rest > 0 ? writeDecimal(rest, unit.digits) : "" });
  }

  return (
    <>
      {balance.lines.map((line) => (
        <label key={line.key} className="flex items-center gap-2">
          <span className="min-w-0 grow wrap-anywhere">
            {line.title}
            <span className="block text-xs text-muted">{line.prices}</span>
          </span>
          <input
            type="number"
            name={`quantities.${line.key}`}
            min={0}
            max={line.quantityLeft}
            value={isOpen(line) ? (draft.quantities[line.key] ?? "0") : "0"}
            onChange={({ target }) => change({ quantities: { ...draft.quantities, [line.key]: target.value } })}
            disabled={!isOpen(line)}
            className="input w-16 shrink-0 disabled:opacity-50"
          />
          <span className="shrink-0 text-xs text-muted">of {line.quantityLeft}</span>
        </label>
      ))}
      {balance.shippingLeft > 0 && (
        <Checkbox
          name="shipping"
          checked={draft.shipping}
          onChange={({ target }) => change({ shipping: target.checked })}
        >
          Shipping ({money(balance.shippingLeft)})
        </Checkbox>
      )}
      <Field
        label={`Goodwill (${unit.currency})`}
        name="goodwill"
        inputMode="decimal"
        autoComplete="off"
        maxLength={30}
        value={draft.goodwill}
        onChange={({ target }) => change({ goodwill: target.value })}
        hint={`An amount beyond any items. ${money(balance.left)} is left on the order.`}
      />
      <button type="button" onClick={chooseEverything} className="link text-xs">
        Choose everything left
      </button>
      <output aria-label="Sum" className="grid gap-1 border-t pt-2 tabular-nums">
        <Total balance={balance} draft={draft} unit={unit} />
      </output>
    </>
  );
}
