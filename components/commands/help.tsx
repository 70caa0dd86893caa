import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/field";
import { closeModal } from "@/components/ui/modal";
import { Keys } from "./keys";
import { SHORTCUTS, shortcutsAreOn, switchShortcuts } from "./shortcuts";

export function Help(): ReactNode {
  return (
    <div className="space-y-4 p-5">
      <header className="flex items-center justify-between">
        <h2 className="text-base font-semibold">Keyboard shortcuts</h2>
        {/* biome-ignore lint/a11y/noAutofocus: a dialog takes the focus */}
        <button type="button" autoFocus onClick={closeModal} className="button">
          Done
        </button>
      </header>
      <div className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
        {Object.entries(SHORTCUTS).map(([group, shortcuts]) => (
          <section key={group} className="space-y-1.5">
            <h3 className="eyebrow">{group}</h3>
            {Object.entries(shortcuts).map(([keys, label]) => (
              <p key={keys} className="flex items-center justify-between gap-3">
                {label} <Keys keys={keys} />
              </p>
            ))}
          </section>
        ))}
        <section className="space-y-3 text-muted">
          <h3 className="eyebrow">Anywhere</h3>
          <p>
            <kbd>Ctrl</kbd> <kbd>K</kbd> or <kbd>⌘</kbd> <kbd>K</kbd> opens the commands.
          </p>
          <p>No key approves a refund or sends a mail.</p>
          <Checkbox defaultChecked={shortcutsAreOn()} onChange={({ target }) => switchShortcuts(target.checked)}>
            Use single-key shortcuts in this browser
          </Checkbox>
        </section>
      </div>
    </div>
  );
}
