import { type Denomination, parseDecimal, writeDecimal } from "./decimal";

/** "1,000" is a thousand to some people and one to others. */
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;
const PLAIN = /^(?=.*\d)(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/;
const GROUPED = /^(?<whole>[1-9]\d{0,2}(?<mark>[.,'\s])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,](?<fraction>\d*))?$/;

/** The desk itself writes ¥1,000 and KWD 1.000, so those two spellings are in no doubt. */
const SHOWN_AS: Record<number, { mark: string; form: RegExp }> = {
  0: { mark: ",", form: GROUPED },
  3: { mark: ".", form: PLAIN },
};

/** An amount as a person types it, with a decimal point or comma, in minor units. It never guesses. */
export function readTypedAmount(typed: string, { currency, digits }: Denomination): number | { problem: string } {
  const text = typed.normalize("NFKC").trim();
  const mark = EITHER_WAY.exec(text)?.[1];
  const shown = SHOWN_AS[digits];
  if (mark && mark !== shown?.mark) {
    const decimals = digits === 3 ? `, or ${text.replace(mark, ".")}` : "";
    return { problem: `${text} can be read in two ways. Write ${text.replace(mark, "")} for thousands${decimals}` };
  }

  const parts = (mark ? shown?.form.exec(text) : (PLAIN.exec(text) ?? GROUPED.exec(text)))?.groups;
  const amount = parts ? parseDecimal(`${parts.whole?.replace(/\D/g, "") || 0}.${parts.fraction || 0}`, digits) : null;
  const example = writeDecimal(25 * 10 ** digits, digits);
  return amount ?? { problem: `write an amount such as ${example}. ${currency} has ${digits || "no"} decimals` };
}
