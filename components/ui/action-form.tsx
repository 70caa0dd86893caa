"use client";

import {
  type ComponentProps,
  createContext,
  type ReactNode,
  type SubmitEvent,
  use,
  useActionState,
  useState,
  useTransition,
} from "react";
import type { FormAction } from "@/lib/http/action-result";
import { Notice } from "./notice";
import { unreachable } from "./send";
import { toast } from "./toaster";

const Pending = createContext(false);

type Props = {
  action: FormAction;
  fields?: Record<string, string | number | undefined>;
  className?: string;
  children: ReactNode;
};

/** A form that shows its action's answer and keeps what was typed. It also works before its script has loaded. */
export function ActionForm({ action, fields = {}, className = "space-y-3", children }: Props): ReactNode {
  const [unscripted, formAction] = useActionState(action, null);
  const [result, setResult] = useState(unscripted);
  const [pending, startTransition] = useTransition();

  // Submitted by hand, because React would clear the fields even when the action refuses them.
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget, event.nativeEvent.submitter);
    startTransition(async () => {
      const answer = await action(null, data).catch(unreachable);
      if (answer?.tone === "ok") toast(answer.message);
      setResult(answer?.tone === "ok" ? null : answer);
    });
  }

  return (
    <form action={formAction} onSubmit={submit} className={className} aria-busy={pending}>
      {Object.entries(fields).map(
        ([name, value]) => value !== undefined && <input key={name} type="hidden" name={name} value={value} />,
      )}
      <Pending value={pending}>{children}</Pending>
      {result?.tone === "view" && !pending && result.view}
      {result && result.tone !== "view" && !pending && (
        <Notice tone={result.tone === "error" ? "bad" : "plain"} role="alert">
          <p>{result.message}</p>
          {result.details?.map((detail) => (
            <p key={detail} className="text-xs">
              {detail}
            </p>
          ))}
        </Notice>
      )}
    </form>
  );
}

type SubmitProps = ComponentProps<"button"> & { primary?: boolean; busy?: string };

export function Submit({ primary, busy, className = "", children, ...props }: SubmitProps): ReactNode {
  const pending = use(Pending);
  return (
    <button
      type="submit"
      disabled={pending}
      className={`button ${primary ? "button-primary" : ""} ${className}`}
      {...props}
    >
      {pending && busy ? busy : children}
    </button>
  );
}
