"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { flushSync } from "react-dom";
import { closeModal, Modal } from "@/components/ui/modal";
import { toast } from "@/components/ui/toaster";
import { bindKeys } from "./bind-keys";
import { type Command, type Dialog, focusing, onDialog, openDialog, pageCommands } from "./registry";
import { SHORTCUTS } from "./shortcuts";

type Dialogs = typeof import("./dialogs");
type Shown = { dialog: Dialog; commands: Command[]; opening: number };

const keysTo = (label: string): string | undefined =>
  Object.entries(SHORTCUTS["Go to"] ?? {}).find((entry) => entry[1] === label)?.[0];

/** The desk's shortcuts, and the dialogs that they open. A dialog's code is fetched when it is first wanted. */
export function Keyboard({ pages }: { pages: [href: string, label: string][] }): ReactNode {
  const router = useRouter();
  const [shown, setShown] = useState<Shown | null>(null);
  const [dialogs, setDialogs] = useState<Dialogs>();
  const [typed, setTyped] = useState("");

  const commands = useEffectEvent((): Command[] => {
    const group = "Go to";
    return [
      ...pageCommands(),
      ...pages.map(([href, label]) => ({ label, group, keys: keysTo(label), run: () => router.push(href) })),
      ...focusing("main input[type=search]", { label: "Search this page", group, keys: "/" }),
      { label: "Search tickets", group, keys: "/", hidden: true, run: () => openDialog("palette") },
      ...focusing("main [name=message]", { label: "Ask the assistant", group }),
      { label: "Keyboard shortcuts", group, keys: "?", run: () => openDialog("help") },
    ];
  });

  useEffect(() => {
    const unlisten = onDialog((dialog) => {
      // The commands are taken now, while the focus is still on the row that they are for.
      const next = { dialog, commands: commands(), opening: performance.now() };
      flushSync(() => {
        setTyped("");
        setShown(next);
      });
      import("./dialogs").then(setDialogs, () => {
        setShown(null);
        toast("The server did not answer. Try again.");
      });
    });
    const unbind = bindKeys(
      () => commands(),
      () => (document.querySelector("dialog[open]") ? closeModal() : openDialog("palette")),
    );
    return () => {
      unlisten();
      unbind();
    };
  }, []);

  if (!shown) return null;
  const { dialog } = shown;
  // The frame is here at once and keeps what is typed while the rest loads, so those keys never count as shortcuts.
  return (
    <Modal
      key={shown.opening}
      label={dialog === "help" ? "Keyboard shortcuts" : "Commands"}
      onClose={() => setShown(null)}
    >
      {!dialogs ? (
        <input
          aria-label="Loading"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          className="palette-input"
        />
      ) : dialog === "help" ? (
        <dialogs.Help />
      ) : (
        <dialogs.Palette
          commands={shown.commands}
          start={dialog === "palette" ? undefined : dialog}
          typedAhead={typed}
        />
      )}
    </Modal>
  );
}
