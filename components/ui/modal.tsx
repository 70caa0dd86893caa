import type { ReactNode } from "react";

/** Closes it at once, and the browser gives the focus back to where it was. */
export function closeModal(): void {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
}

function show(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

/** The browser's own dialog, which holds the focus and closes on Escape. */
export function Modal({
  label,
  onClose,
  children,
}: {
  label: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: this is a click on the backdrop, and Escape does the same
    <dialog
      ref={show}
      aria-label={label}
      onClose={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && closeModal()}
      className="mx-auto mt-4 w-xl max-w-[calc(100%-1.5rem)] rounded-xl border bg-page text-ink shadow-2xl backdrop:bg-shade sm:mt-[12vh]"
    >
      {children}
    </dialog>
  );
}
