import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import type { Role } from "@/db/vocabulary";
import { PERSONAS } from "@/lib/demo/switch-persona";
import type { FormAction } from "@/lib/http/action-result";

export function SandboxBar({ role, switchRole }: { role: Role; switchRole: FormAction }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 border-b bg-accent/5 px-5 py-1.5 text-xs">
      <p>
        <strong className="font-semibold">Your private demo.</strong> No mail or money leaves it, and it is deleted
        after a day.
      </p>
      <ActionForm action={switchRole} className="flex flex-wrap items-center gap-1">
        <span className="mr-1 text-muted">Act as</span>
        {PERSONAS.map((persona) => (
          <Submit
            key={persona}
            name="role"
            value={persona}
            primary={persona === role}
            aria-pressed={persona === role}
            className="min-h-6 px-2 capitalize"
          >
            {persona}
          </Submit>
        ))}
      </ActionForm>
    </div>
  );
}
