"use server";

import { action } from "@/lib/http/action";
import { holdInput, holdMail, releaseInput, releaseMail } from "@/lib/outbox/release-mail";

export const releaseOutboxMail = action(
  { tool: "deliver_mail", permission: "proposal:decide", input: releaseInput },
  releaseMail,
);

export const holdOutboxMail = action(
  { tool: "deliver_mail", permission: "proposal:decide", input: holdInput },
  holdMail,
);
