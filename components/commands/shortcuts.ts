/** Every key that does something. None approves a refund or sends a mail. */
export const SHORTCUTS: Record<string, Record<string, string>> = {
  "Go to": {
    "g i": "Inbox",
    "g m": "My tickets",
    "g u": "Unassigned",
    "g b": "Briefing",
    "g a": "Approvals",
    "g r": "Refunds",
    "g k": "Knowledge",
    "g o": "Orders",
    c: "New ticket",
  },
  Move: {
    j: "Next ticket",
    k: "Previous ticket",
    o: "Open",
    u: "Back to the list",
    x: "Select",
    "Shift+x": "Select all",
    Escape: "Leave a field, or clear the selection",
    "/": "Search",
    "?": "Keyboard shortcuts",
  },
  "Ticket or selection": {
    i: "Assign to me",
    a: "Assign to…",
    e: "Close",
    s: "Set status…",
    p: "Set priority…",
    t: "Tag…",
    m: "Merge…",
    r: "Write a reply",
    n: "Write a note",
  },
};

// Single keys can be switched off, since speech input and some screen readers send them by accident.
const OFF = "countersign:shortcuts-off";

export const shortcutsAreOn = (): boolean => !localStorage.getItem(OFF);

export function switchShortcuts(on: boolean): void {
  if (on) localStorage.removeItem(OFF);
  else localStorage.setItem(OFF, "1");
}
