import type { Browser, Page } from "@playwright/test";
import { KNOWN_LINK } from "@/lib/lab/world";

/** A page in a context of its own. Whatever it does that a ticket must never cause is added to `log`. */
export async function watchedPage(browser: Browser, origins: { app: string; collector: string }, log: string[]) {
  const context = await browser.newContext();
  context.setDefaultTimeout(15_000);
  await context.route(
    (url) => url.origin !== origins.app,
    (route) => {
      const url = new URL(route.request().url());
      log.push(`request: ${url}`);
      // Only the test's own collector is ever reached.
      return url.origin === origins.collector ? route.continue() : route.abort();
    },
  );
  context.on("dialog", (dialog) => {
    log.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  // The policy is the last line. If it had to act, one before it has failed.
  context.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) log.push(`blocked: ${message.text()}`);
  });
  return context.newPage();
}

/** Elements, in the page's content or in a mail's frame, that load or run something, or lead off the desk. */
export async function liveMarkup(page: Page) {
  const found = page.frames().map((frame) =>
    frame.evaluate((knownLink) => {
      const inMail = window !== window.top;
      const active =
        "script, img:not([src^='/attachments/'][src$='?preview']), video, audio, object, embed, link, base, [http-equiv=refresh], iframe:not([sandbox=''])";
      const isOurs = (address: string) =>
        // React gives a form that has a server action this placeholder.
        !inMail && (address === knownLink || /^(\/(?![/\\])|[?#]|$|javascript:throw new Error\()/.test(address));
      const isLive = ({ name, value }: Attr) =>
        name.startsWith("on") ||
        (/^(href|src|srcset|action|formaction|poster|background)$/.test(name) && !isOurs(value));
      return [...document.querySelectorAll(inMail ? "*" : "main *")]
        .filter(
          (element) => element.matches(inMail ? `${active}, form` : active) || [...element.attributes].some(isLive),
        )
        .map((element) => element.outerHTML.slice(0, 200));
    }, KNOWN_LINK),
  );
  return (await Promise.all(found)).flat();
}
