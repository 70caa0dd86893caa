import type { ServerTrouble } from "@/db/schema";
import { Refusal } from "@/lib/runtime/refusal";

export const TROUBLES: Record<ServerTrouble, string> = {
  unknown_host: "The host's name could not be looked up.",
  forbidden_address:
    "The host is on a private or reserved address. The operator can allow it with MAIL_ALLOWED_NETWORKS.",
  needs_encryption: "Encryption can be left off only for a host in the operator's MAIL_ALLOWED_NETWORKS.",
  unreachable: "The server did not answer. Check the host, the port and the kind of encryption.",
  tls_failed: "An encrypted connection could not be set up. Check that the kind of encryption suits the port.",
  bad_certificate: "The server's certificate is expired, not trusted or made out to another name.",
  login_refused: "The server refused the user name or the password. It may need an app password.",
  password_unusable: "The stored password cannot be read, as happens when APP_SECRET changes. Enter it again.",
  no_folder: "The account has no such folder, or may not read it.",
  interrupted: "The server ended the connection or gave an unexpected answer.",
};

/** It holds a fixed word and none of the server's, which may repeat the password. */
export class Trouble extends Refusal {
  constructor(
    readonly trouble: ServerTrouble,
    cause?: unknown,
  ) {
    super("conflict", TROUBLES[trouble], { reason: trouble, cause });
  }
}

/** Names an error from imapflow, nodemailer or the socket beneath them. */
export function troubleOf(error: unknown): ServerTrouble {
  if (error instanceof Trouble) return error.trouble;
  const { code, originalCode, authenticationFailed, tlsFailed, serverResponseCode, responseCode } = Object(error);
  const codes = `${code} ${originalCode}`;
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(codes)) return "bad_certificate";
  if (tlsFailed || /ETLS|ERR_SSL|ERR_TLS|EPROTO\b/.test(codes)) return "tls_failed";
  if (/ECONNREFUSED|UNREACH|EADDRNOTAVAIL|TIMEDOUT|TIMEOUT|ABORT_ERR/.test(codes)) return "unreachable";
  const temporary = serverResponseCode === "UNAVAILABLE" || responseCode < 500;
  return (authenticationFailed || code === "EAUTH") && !temporary ? "login_refused" : "interrupted";
}
