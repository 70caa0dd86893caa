import type { RequesterClaim } from "@/db/schema";
import type { Untrusted } from "@/db/untrusted/untrusted";
import type { MailKind } from "@/db/vocabulary";

export type Via = "mailbox" | "api" | "upload";

export type MailBody = {
  /** What a person would see. The only part of the body that a model gets. */
  text: Untrusted;
  /** What a person would not see, for staff only. Null when there is none. */
  hiddenText: Untrusted | null;
  /** Cleaned by DOMPurify, with no links and nothing remote. Null for plain mail. */
  html: Untrusted | null;
  /** Part of the body could not be read, or was cut at a limit. The raw source still has it. */
  incomplete: boolean;
};

export type ParsedMail = MailBody & {
  kind: MailKind;
  /** A bounce that only warns of a delay: the server is still trying. */
  delayed: boolean;
  /** The From address in lower case, or null when there is no usable one. */
  fromEmail: string | null;
  fromName: Untrusted | null;
  subject: Untrusted;
  messageId: string | null;
  /** In-Reply-To and References. */
  references: string[];
  attachments: { filename: Untrusted; contentType: string; size: number }[];
  /** Equal for two deliveries of one mail, and different when a Message-ID is reused for other content. */
  contentHash: string;
  /** Covers what else decides how a mail is filed, so that an altered copy cannot pass for the real one. */
  filingHash: string;
  claim: RequesterClaim | null;
  /** Topmost first. Nothing says yet who wrote them. */
  authenticationResults: string[];
};
