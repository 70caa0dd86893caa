"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, startTransition, useOptimistic, useRef } from "react";
import type { FormAction } from "@/lib/http/action-result";
import { type Fields, send } from "./send";

type Props = { label: string; name: string; value: string; options: [value: string, text: string][] };

/** A small select that takes effect at once, and springs back if that is refused. */
function Choice({
  label,
  value,
  options,
  onPick,
  marked,
}: Props & { onPick: (value: string) => unknown; marked?: boolean }): ReactNode {
  const [shown, show] = useOptimistic(value);
  const byPointer = useRef(false);
  return (
    <span className={`chevron ${marked ? "text-accent" : ""}`}>
      <select
        aria-label={label}
        value={shown}
        onPointerDown={() => {
          byPointer.current = true;
        }}
        onBlur={() => {
          byPointer.current = false;
        }}
        onChange={({ target }) => {
          const picked = target.value;
          // Left in focus, it would take the next shortcut for the first letter of another option.
          if (byPointer.current) target.blur();
          startTransition(async () => {
            show(picked);
            await onPick(picked);
          });
        }}
        className={`chip field-sizing-content max-w-44 cursor-pointer appearance-none truncate pr-6 ${marked ? "border-accent/50" : ""}`}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}

export function ActionChoice({ action, fields, ...props }: Props & { action: FormAction; fields: Fields }): ReactNode {
  return <Choice {...props} onPick={(value) => send(action, { ...fields, [props.name]: value })} />;
}

/** Sets one of the page's query parameters, and keeps the others in `query`. */
export function FilterChoice({ query, ...props }: Props & { query: Record<string, string> }): ReactNode {
  const router = useRouter();
  function pick(value: string): void {
    const next = Object.entries({ ...query, [props.name]: value }).filter(([, text]) => text);
    router.push(`${location.pathname}?${new URLSearchParams(next)}`);
  }
  return <Choice {...props} marked={props.value !== ""} onPick={pick} />;
}
