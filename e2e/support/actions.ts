import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";

/** Every server action in the build, so that a new one cannot be left out of the access tests. */
export const ACTIONS = Object.entries<{ exportedName: string }>(
  JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8")).node,
);

/** Calls an action as the page's script would, with any fields, and returns the raw answer. */
export function call(page: Page, name: string, fields: Record<string, string>) {
  const id = ACTIONS.find(([, { exportedName }]) => exportedName === name)?.[0] ?? "";
  const path = name.endsWith("Orders")
    ? "/orders/import/none"
    : ({ save: "/settings", runLab: "/lab" }[name] ?? "/tickets/none");
  return page.evaluate(
    async ({ id, path, fields }) => {
      const body = new FormData();
      for (const [key, value] of Object.entries(fields)) body.set(`_1_${key}`, value);
      body.set("0", '[null,"$K1"]');
      const response = await fetch(path, { method: "POST", headers: { "next-action": id }, body });
      return (
        response.headers.get("x-action-redirect") ?? /"message":"((?:[^"\\]|\\.)*)"/.exec(await response.text())?.[1]
      );
    },
    { id, path, fields },
  );
}

/** A value that the refund card's forms would send. */
export const cardField = (page: Page, name: string) => page.locator(`article input[name=${name}]`).first().inputValue();
