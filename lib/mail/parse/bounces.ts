import { type Evidence, hasNoReturnPath, isAutoSubmitted, isForm, isReport } from "./machine-signs";

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const DAEMON = /(?:^|[<"\s])(?:m(?:ail(?:er)?)?[-_ ]?daemon|mail[-_. ]delivery[-_. ](?:sub)?system)(?:[@>"\s]|$)/i;
const POSTMASTER = /(?:^|[<"\s])post_?master(?:[@>"\s]|$)|<>|^[^@]*$/i;
const UNATTENDED = /(?:^|[<\s])(?:no-?reply|bounces?)@/i;

const FAILURE_SUBJECT = anyOf(
  "undeliver|non-?delivery|returned (?:e-?)?mail|failure notice|(?:user|recipient) unknown|unknown (?:user|recipient)",
  "delivery (?:status|fail|has failed|notification|report|error|warning|problem)|(?:not|n't) (?:be )?delivered",
  "mail (?:system )?(?:error|failure)|(?:failed|rejected) (?:mail|message)|error sending",
  "non remis|unzustellbar|no se puede entregar|onbestelbaar|non recapitabile|não entregue|niedostarcz|не ?доставлен",
  "配信(?:でき|不能|エラー)|送信(?:でき|エラー)|メールエラー|退信|无法投递",
);

/** A mail server's words about a mail. A customer's words about a parcel do not fit. */
const FAILURE_TEXT = anyOf(
  String.raw`\b(?:message|e?-?mail)\b[^]{0,160}\b(?:(?:not|n't|cannot) (?:be |been )?delivered|undeliverable|delivery errors?|automatically rejected)`,
  String.raw`\b(?:not|n't|unable to|failed to) deliver (?:your |the |this )?(?:message|e?-?mail)`,
  String.raw`\bfailed recipients?\b|\bdelivery (?:has failed )?to (?:the following|these) recipient`,
  String.raw`\b[45]\d\d[ -]#?[45]\.\d\.\d|\bno such user\b|\buser unknown\b|\bmailbox (?:is )?(?:full|unavailable)`,
  // Amazon SES can report by a notification in JSON.
  String.raw`"notificationType\\?" ?: ?\\?"Bounce`,
);
/** A report says what it is at the top. Further down may be the mail that it returns, or one that a person quotes. */
const OPENING_CHARS = 600;

const DELAY_SUBJECT =
  /^warning: (?:could not|message)|\(delay\)|\bdelayed\b|delivery warning|still being retried|verzögert|retardé/i;

/** Short of a standard report, it takes two signs out of three: the sender, the subject and the opening words. */
export function isBounce({ head, subject, text, partTypes }: Evidence): boolean {
  if (isReport(head, "delivery-status", partTypes)) return true;
  if (head.all("x-failed-recipients").length > 0 || head.all("x-ms-exchange-message-is-ndr").length > 0) return true;
  const from = head.first("from");
  if (DAEMON.test(from)) return true;

  const opening = text.slice(0, OPENING_CHARS).replace(/\s+/g, " ");
  const worded = FAILURE_TEXT.test(opening) || partTypes.includes("message/delivery-status");
  if (POSTMASTER.test(from)) return worded || FAILURE_SUBJECT.test(subject);
  if (isForm(head) && !hasNoReturnPath(head)) return false;
  // After a colon may come the customer's own subject, as in "Automatic reply: Parcel not delivered".
  const titled = FAILURE_SUBJECT.test(subject.split(":")[0] ?? "");
  if (hasNoReturnPath(head) || isAutoSubmitted(head)) return titled || worded;
  return worded && (UNATTENDED.test(from) || (titled && opening.includes("@")));
}

/** A report that names no failure: a warning, or a notice of delivery. Without a status part, the subject decides. */
export function isDelay(subject: string, { actions }: { actions: string[] }): boolean {
  return actions.length > 0
    ? !actions.some((action) => /^(?:fail|expired)/.test(action))
    : DELAY_SUBJECT.test(subject.replace(/(?<!^warning):.*/i, ""));
}
