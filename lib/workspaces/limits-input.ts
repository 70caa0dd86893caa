import { z } from "zod";
import type { Limit, Rules } from "@/db/schema";
import { denominationOf, isCurrency } from "@/lib/money/money";
import { readTypedAmount } from "@/lib/money/typed-amount";

export const LIMITED_ROLES = ["agent", "supervisor"] as const;

type Cells = Record<string, string>;
type Report = (problem: string) => undefined;

function readLimit(typed: string[], currency: string, report: Report): Limit | undefined {
  if (typed.every((text) => text === "")) return undefined;
  if (typed.includes("")) return report("fill in both the limit for an order and the daily cap, or neither");
  const [perOrder, perDay] = typed.map((text) => {
    const amount = readTypedAmount(text, denominationOf(currency));
    return typeof amount === "number" ? amount : report(amount.problem);
  });
  return perOrder === undefined || perDay === undefined ? undefined : { perOrder, perDay };
}

function readLimits(cells: Cells, report: Report): Rules["limits"] {
  const limits: Rules["limits"] = { agent: {}, supervisor: {} };
  const seen = new Set<string>();
  for (const row of new Set(Object.keys(cells).map((name) => name.split("-")[0]))) {
    const cell = (name: string): string => cells[`${row}-${name}`] ?? "";
    const currency = cell("currency").toUpperCase();
    const typed = LIMITED_ROLES.map((role) => ({ role, pair: [cell(`${role}-perOrder`), cell(`${role}-perDay`)] }));
    const blank = typed.every(({ pair }) => pair.join("") === "");
    if (blank && currency === "") continue;

    if (!isCurrency(currency)) report(`"${currency}" is not a currency code such as USD`);
    else if (seen.has(currency)) report(`${currency} is listed twice`);
    else if (blank) report(`give ${currency} a limit for at least one role, or remove it`);
    else
      for (const { role, pair } of typed) {
        const limit = readLimit(pair, currency, (problem) => report(`${currency}, ${role}: ${problem}`));
        if (limit) limits[role][currency] = limit;
      }
    seen.add(currency);
  }
  return limits;
}

/** The table of limits as its form sends it: `0-currency`, `0-agent-perOrder`, `0-agent-perDay` and so on. */
export const limitsInput = z
  .record(z.string().max(40), z.string().trim().max(30, "a cell is longer than 30 characters"))
  .refine((cells) => Object.keys(cells).length <= 1000, "has more rows than there are currencies")
  .prefault({})
  .transform((cells, context) => readLimits(cells, (message) => void context.addIssue(message)));
