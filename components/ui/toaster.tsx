"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";

const EVENT = "countersign:toast";

/** For news that outlives its form, such as a card leaving the queue. */
export function toast(message: string): void {
  window.dispatchEvent(new CustomEvent(EVENT, { detail: message }));
}

/** Shows a message each time that `count` goes up. */
export function ToastOnRise({ count, message }: { count: number; message: string }): null {
  const before = useRef(count);
  useEffect(() => {
    if (count > before.current) toast(message);
    before.current = count;
  }, [count, message]);
  return null;
}

export function Toaster(): ReactNode {
  const [message, setMessage] = useState("");
  useEffect(() => {
    let timer: number | undefined;
    const show = (event: Event): void => {
      setMessage((event as CustomEvent<string>).detail);
      clearTimeout(timer);
      timer = window.setTimeout(() => setMessage(""), 4000);
    };
    window.addEventListener(EVENT, show);
    return () => window.removeEventListener(EVENT, show);
  }, []);
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-5 z-30 flex justify-center [body:has([aria-label=Selection])_&]:bottom-20"
    >
      {message && <p className="rounded-md bg-ink px-3.5 py-2 text-page shadow-lg">{message}</p>}
    </div>
  );
}
