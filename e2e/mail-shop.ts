import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { dovecot, TRUSTED } from "../test/mail/certificate";
import { openDovecot } from "../test/mail/dovecot";
import { startStandIn } from "../test/mail/imap-stand-in";
import { startSmtp } from "../test/mail/smtp";
import { newInstallation } from "../test/server";
import { test as base, click, expect } from "./support/desk";

const LABELS = {
  host: "Host",
  port: "Port",
  username: "User name",
  password: "Password",
  folder: "Folder",
  fromAddress: "From address",
};

/** Fills in the form of "Mail in" or "Mail out", and returns its section. */
export async function fillServer(page: Page, name: string, form) {
  const section = page.getByRole("region", { name, exact: true });
  for (const [field, label] of Object.entries(LABELS)) {
    if (field in form) await section.getByLabel(label, { exact: true }).fill(String(form[field]));
  }
  await section.getByLabel("Encryption").selectOption(form.security);
  return section;
}

export async function connectServer(page: Page, name: string, form) {
  const section = await fillServer(page, name, form);
  await click(section, "Connect");
  await expect(section.getByRole("button", { name: "Test connection" })).toBeVisible();
}

/** Sends a reply from the open ticket. With no `text`, it is the desk's own draft. */
export async function sendReply(page: Page, text?: string) {
  const field = page.getByLabel("Reply", { exact: true });
  // If the page's script starts in the middle of a fill, the draft is no longer selected, and stays.
  while (text && (await field.inputValue()) !== text) await field.fill(text);
  await click(page, "Review reply");
  const card = page.getByRole("article", { name: "Reply to send" });
  await card.waitFor();
  for (const box of await card.getByRole("checkbox").all()) await box.check();
  await click(card, "Send reply");
  await card.waitFor({ state: "detached" });
}

async function openShop() {
  const [imap, smtp] = [await (dovecot ? openDovecot() : startStandIn()), await startSmtp()];
  const installation = await newInstallation();
  const authorities = path.join(installation.folder, "authorities.pem");
  writeFileSync(authorities, TRUSTED);
  const { apiKey, email } = await installation.createWorkspace("Harbour Shop", "admin@harbour.example");
  const servers = [];

  async function restart(settings = {}, meanwhile = async () => {}) {
    await servers.at(-1)?.stop();
    await meanwhile();
    servers.push(
      await installation.start({
        MAIL_ALLOWED_NETWORKS: "127.0.0.1/32",
        NODE_EXTRA_CA_CERTS: authorities,
        ...settings,
      }),
    );
  }

  async function close() {
    await installation.remove();
    imap.close();
    smtp.close();
    return servers.map(({ output }) => output.stdout + output.stderr).join("");
  }

  await restart();
  return { url: installation.url, email, api: installation.api(apiKey), imap, smtp, restart, close };
}

/** An installation of its own, beside an SMTP server and a mailbox: Dovecot's if there is one, else the stand-in's. */
export const test = base.extend<object, { shop: Awaited<ReturnType<typeof openShop>> }>({
  shop: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const shop = await openShop();
      await use(shop);
      expect(await shop.close(), "the server logged no error, password or address").not.toMatch(
        /"level":"error"|-secret|@customer/,
      );
    },
    { scope: "worker", timeout: 240_000 },
  ],
});
