import { type KeyBindingMap, tinykeys } from "tinykeys";
import { type Command, perform } from "./registry";
import { SHORTCUTS, shortcutsAreOn } from "./shortcuts";

const FIELD = "input:not([type=checkbox]), textarea, select, [contenteditable]";
const MAY_REPEAT = ["j", "k"];

/** Binds every shortcut to whichever command holds its keys at the time. Returns the way to unbind them. */
export function bindKeys(commands: () => Command[], togglePalette: () => void): () => void {
  function press(keys: string, event: KeyboardEvent): void {
    // The second key of "g a" has been handled by now, and must not count again as "a".
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
    if (event.target instanceof HTMLElement && event.target.matches(FIELD)) {
      if (keys === "Escape") event.target.blur();
      return;
    }
    if (!shortcutsAreOn() || (event.repeat && !MAY_REPEAT.includes(keys))) return;
    const command = commands().find((candidate) => candidate.keys === keys);
    if (command || keys.includes(" ")) event.preventDefault();
    perform(command);
  }

  const bindings: KeyBindingMap = {};
  const all = Object.values(SHORTCUTS).flatMap(Object.keys);
  for (const keys of all.sort((a, b) => b.length - a.length)) {
    bindings[keys] = (event) => press(keys, event);
    // Whether a sign needs Shift depends on the keyboard's layout.
    if (/^\W$/.test(keys)) bindings[`Shift+${keys}`] = bindings[keys];
  }
  bindings["$mod+k"] = (event) => {
    event.preventDefault();
    togglePalette();
  };
  return tinykeys(window, bindings);
}
