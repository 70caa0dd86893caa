"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";

/** `amounts` is keyed like `agent-perOrder`. */
export type LimitRow = { currency: string; amounts: Record<string, string> };

const COLUMNS = Object.entries({
  "agent-perOrder": "Agent, an order",
  "agent-perDay": "Agent, 24 hours",
  "supervisor-perOrder": "Supervisor, an order",
  "supervisor-perDay": "Supervisor, 24 hours",
});

/** Part of the settings form: nothing changes until that is saved. */
export function LimitsEditor({ saved }: { saved: LimitRow[] }): ReactNode {
  const [rows, setRows] = useState(() => saved.map((row, id) => ({ ...row, id, isNew: false })));
  const add = (): void =>
    setRows([...rows, { currency: "", amounts: {}, id: (rows.at(-1)?.id ?? -1) + 1, isNew: true }]);
  const rename = (id: number, currency: string): void =>
    setRows(rows.map((row) => (row.id === id ? { ...row, currency } : row)));

  return (
    <div className="space-y-2">
      <div className="relative overflow-x-auto">
        <table className="w-full min-w-130 text-left **:[td,th]:p-1">
          <thead className="text-xs text-muted **:font-medium">
            <tr>
              <th scope="col">Currency</th>
              {COLUMNS.map(([name, label]) => (
                <th key={name} scope="col">
                  {label}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map(({ id, currency, amounts, isNew }) => (
              <tr key={id}>
                <td className="w-18">
                  <input
                    name={`limits.${id}-currency`}
                    aria-label="Currency"
                    value={currency}
                    onChange={({ target }) => rename(id, target.value)}
                    readOnly={!isNew}
                    // biome-ignore lint/a11y/noAutofocus: the person has just asked for this row
                    autoFocus={isNew}
                    maxLength={3}
                    className="input font-medium uppercase read-only:border-transparent read-only:px-0"
                  />
                </td>
                {COLUMNS.map(([name, label]) => (
                  <td key={name}>
                    <input
                      name={`limits.${id}-${name}`}
                      aria-label={`${currency.toUpperCase()} ${label}`}
                      defaultValue={amounts[name]}
                      inputMode="decimal"
                      autoComplete="off"
                      maxLength={30}
                      className="input tabular-nums"
                    />
                  </td>
                ))}
                <td>
                  <button
                    type="button"
                    aria-label={`Remove ${currency.toUpperCase() || "this row"}`}
                    onClick={() => setRows(rows.filter((row) => row.id !== id))}
                    className="button border-transparent px-2 text-muted"
                  >
                    <X size={14} />
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <button type="button" onClick={add} className="button">
        <Plus size={14} />
        Add a currency
      </button>
    </div>
  );
}
