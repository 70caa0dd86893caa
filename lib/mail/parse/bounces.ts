import { isLabelledAutoReply } from "./auto-replies";
import { type Evidence, hasNoReturnPath, isAutoSubmitted, isForm, isReport } from "./machine-signs";

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const DAEMON = /(?:^|[<"\s])(?:m(?:ail(?:er)?)?[-_ ]?daemon|mail[-_. ]delivery[-_. ](?:sub)?system)(?:[@>"\s]|$)/i;
const POSTMASTER = /(?:^|[<"\s])post_?master(?:[@>"\s]|$)|<>|^[^@]*$/i;
const UNATTENDED = /(?:^|[<\s])(?:no-?reply|bounces?)@/i;

/** Fits a parcel as well as a mail. */
const FAILURE_SUBJECT = anyOf(
  "undeliver|non-?delivery|returned (?:e-?)?mail|failure notice|(?:user|recipient) unknown|unknown (?:user|recipient)",
  "delivery (?:status|fail|has failed|notification|report|error|warning|problem)|(?:not|n't) (?:be )?delivered",
  "mail (?:system )?(?:error|failure)|(?:failed|rejected) (?:mail|message)|error sending",
  "non remis|unzustellbar|no se puede entregar|onbestelbaar|non recapitabile|não entregue|niedostarcz|не ?доставлен",
  "配信(?:でき|不能|エラー)|送信(?:でき|エラー)|メールエラー|退信|无法投递",
);

/** Only a mail server titles a mail like this. */
const SERVER_SUBJECT = anyOf(
  "^(?:undeliverable|non remis|unzustellbar|no se puede entregar|onbestelbaar|non recapitabile) ?:",
  "^(?:undeliver(?:ed|able)|returned|failed|rejected) (?:e-?)?(?:mail|message)|^failure notice",
  "^delivery status notification|^(?:mail|message) (?:delivery|system) (?:fail|error)|メールエラー|退信",
);

const MAIL = "(?:(?:e-?)?mail(?: message)?|message)";
/** Only what names the mail may stand before the verb, so "your email says it was not delivered" does not fit. */
const WHICH = String.raw`(?:,? (?:(?:that|which|you|sent|addressed|to|for|from|below|attached|the|entitled)|[^\s@",]{1,80}@[^\s@",]{1,80}|"[^"]{0,160}")){0,10}`;
/** The mail itself is what failed. */
const MAIL_FAILED = anyOf(
  String.raw`(?:^|\b(?:your|this|the|a|following|attached) )${MAIL}${WHICH},? (?:(?:could|can|was|has|is) ?(?:not|n't) (?:be |been )?delivered|(?:is|was) (?:undeliverable|automatically rejected))`,
  String.raw`\byour ${MAIL} (?:with )?subject:.{0,200} not (?:be )?delivered to(?: the following \w+)?:? \S{1,80}@`,
  String.raw`\byour ${MAIL} (?:has )?encountered delivery (?:problem|error)`,
  String.raw`\b(?:not|n't|unable to|failed to|able to) deliver (?:your|the|this) ${MAIL}\b`,
  String.raw`\bfailed recipients?\b|\bdelivery (?:has failed )?to (?:the following|these) recipient`,
);
const SERVER_CODE = anyOf(
  String.raw`\b[45]\d\d[ -]#?[45]\.\d\.\d`,
  // Amazon SES can report by a notification in JSON.
  String.raw`"notificationType\\?" ?: ?\\?"Bounce`,
);
const RETURNED_HEADERS = /^[ \t]{0,9}Received: (?:from [\w-]+\.[a-z\d]|by [\w-]+\.[a-z\d]|\(qmail )/m;
/** A server's words, but a customer's too: about a parcel, a letter box or a login. */
const FAILURE_WORDS = anyOf(
  String.raw`\b(?:message|e?-?mail)\b[^]{0,160}\b(?:(?:not|n't|cannot) (?:be |been )?delivered|undeliverable|delivery errors?|automatically rejected)`,
  String.raw`\bno such user\b|\buser unknown\b|\bmailbox (?:is )?(?:full|unavailable)`,
);
/** A report says what it is at the top. Further down may be the mail that it returns, or one that a person quotes. */
const OPENING_CHARS = 600;

const DELAY_SUBJECT =
  /^warning: (?:could not|message)|\(delay\)|\bdelayed\b|delivery warning|still being retried|verzögert|retardé/i;

/**
 * Short of a standard report, it takes two signs. A shop's customers write about failed deliveries all day, so words
 * that could be about a parcel count only with an empty return path, or beside a server's own traces.
 */
export function isBounce(evidence: Evidence): boolean {
  const { head, subject, text, partTypes } = evidence;
  if (isReport(head, "delivery-status", partTypes)) return true;
  if (head.all("x-failed-recipients").length > 0 || head.all("x-ms-exchange-message-is-ndr").length > 0) return true;
  const from = head.first("from");
  if (DAEMON.test(from)) return true;
  const hasStatus = partTypes.includes("message/delivery-status");
  if (!hasStatus && isLabelledAutoReply(evidence)) return false;

  const opening = text.replace(/^>.*/gm, "").trimStart().slice(0, OPENING_CHARS).replace(/\s+/g, " ");
  // After a colon may come the customer's own subject, as in "Re: Parcel not delivered".
  const titled = FAILURE_SUBJECT.test(subject.split(":")[0] ?? "");
  const worded = FAILURE_WORDS.test(opening);
  const returned = partTypes.includes("text/rfc822-headers") || RETURNED_HEADERS.test(text);
  const reported = hasStatus || SERVER_CODE.test(opening) || MAIL_FAILED.test(opening) || (returned && worded);

  if (hasNoReturnPath(head) || from.includes("<>")) {
    return reported || titled || worded || (POSTMASTER.test(from) && FAILURE_SUBJECT.test(subject));
  }
  const isSystem = POSTMASTER.test(from);
  if (!isSystem && isForm(head)) return false;
  if (isSystem || isAutoSubmitted(head)) return reported || SERVER_SUBJECT.test(subject) || (titled && returned);
  if (worded && SERVER_SUBJECT.test(subject) && UNATTENDED.test(from)) return true;
  return reported && (UNATTENDED.test(from) || (titled && opening.includes("@")));
}

/** A report that names no failure: a warning, or a notice of delivery. Without a status part, the subject decides. */
export function isDelay(subject: string, { actions }: { actions: string[] }): boolean {
  return actions.length > 0
    ? !actions.some((action) => /^(?:fail|expired)/.test(action))
    : DELAY_SUBJECT.test(subject.replace(/(?<!^warning):.*/i, ""));
}
