import Form from "next/form";
import type { ReactNode } from "react";
import type { RefundFilters } from "@/lib/refunds/list-refunds";
import { STATUS_LOOKS } from "./refund-status";

export function FilterBar({ filters }: { filters: RefundFilters }): ReactNode {
  return (
    <Form
      key={JSON.stringify(filters)}
      action="/refunds"
      prefetch={false}
      className="flex flex-wrap items-center gap-2 border-b px-5 py-3"
    >
      <input
        type="search"
        name="q"
        defaultValue={filters.q}
        aria-label="Order number, email or Stripe id"
        placeholder="Order number, email or Stripe id"
        className="input sm:w-64"
      />
      <select name="status" defaultValue={filters.status} aria-label="Status" className="input w-auto">
        <option value="">Any status</option>
        {Object.entries(STATUS_LOOKS).map(([status, { label }]) => (
          <option key={status} value={status}>
            {label}
          </option>
        ))}
      </select>
      <select name="provider" defaultValue={filters.provider} aria-label="Provider" className="input w-auto">
        <option value="">Any provider</option>
        <option value="stripe">Stripe</option>
        <option value="ledger">Ledger</option>
      </select>
      {(["from", "to"] as const).map((name) => (
        <label key={name} className="flex items-center gap-1.5 text-muted capitalize">
          {name}
          <input
            type="date"
            name={name}
            defaultValue={filters[name]}
            min="1000-01-01"
            max="2999-12-31"
            className="input w-auto text-ink"
          />
        </label>
      ))}
      <button type="submit" className="button">
        Filter
      </button>
    </Form>
  );
}
