"use client";

import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { Badge } from "@/components/ui/notice";
import { poll } from "./poll";

const Waiting = createContext(0);

const TROUBLE = {
  offline: "No connection. Trying again…",
  signedOut: "You are signed out. Sign in again in a new tab.",
};

/** Keeps the desk's pages current. `counted` is a new object each time that the server has counted. */
export function Live({ counted, children }: { counted: { waiting: number }; children: ReactNode }): ReactNode {
  const [heard, setHeard] = useState({ after: counted, waiting: counted.waiting });
  const [trouble, setTrouble] = useState<keyof typeof TROUBLE | null>(null);
  useEffect(
    () => poll({ onTrouble: setTrouble, onPulse: ({ waiting }) => setHeard({ after: counted, waiting }) }),
    [counted],
  );
  return (
    <Waiting value={heard.after === counted ? heard.waiting : counted.waiting}>
      {children}
      <div aria-live="polite">{trouble && <p className="floating top-3 text-warn">{TROUBLE[trouble]}</p>}</div>
    </Waiting>
  );
}

export function WaitingCount(): ReactNode {
  const waiting = use(Waiting);
  return waiting > 0 && <Badge tone="accent">{waiting}</Badge>;
}
