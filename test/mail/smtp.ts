import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { certificate } from "./certificate";
import { listen } from "./listener";

export const SMTP_PASSWORD = "smtp-secret";

const refusal = (responseCode) => responseCode && Object.assign(new Error("As the test asked"), { responseCode });

/** smtp-server on loopback. `faults` holds the code to answer at a step, or what to do with a mail before answering. */
export async function startSmtp(options = {}) {
  const received = [];
  const logins = [];
  const faults = {};
  const server = new SMTPServer({
    ...certificate,
    disableReverseLookup: true,
    onAuth({ username, password }, _session, done) {
      logins.push(password);
      done(refusal(faults.login ?? (password === SMTP_PASSWORD ? undefined : 535)), { user: username });
    },
    onRcptTo: (_address, _session, done) => done(refusal(faults.recipient)),
    async onData(stream, { envelope, secure }, done) {
      const source = await buffer(stream);
      if (faults.data) return done(refusal(faults.data));
      const to = envelope.rcptTo.map(({ address }) => address);
      received.push({
        from: envelope.mailFrom.address,
        to,
        secure,
        source: String(source),
        mail: await PostalMime.parse(source),
      });
      await faults.beforeAnswer?.();
      done();
    },
    ...options,
  });
  server.on("error", () => {});
  const listener = await listen(server.server);
  const form = {
    host: "127.0.0.1",
    port: listener.port,
    security: options.secure ? "tls" : "starttls",
    username: "help",
    password: SMTP_PASSWORD,
    fromAddress: "help@shop.example",
    fromName: "Harbour Shop",
  };
  return { ...listener, form, received, logins, faults };
}

/** A delivery status notification, as a mail server would send for the mail with this Message-ID. */
export function report(mailId: string, { type = "delivery-status", action = "failed" } = {}) {
  const status = action === "failed" ? "5.1.1" : "4.4.1";
  const fields =
    type === "feedback-report"
      ? ["Feedback-Type: abuse"]
      : [
          "Reporting-MTA: dns; mx.customer.example",
          "",
          "Final-Recipient: rfc822; dana@customer.example",
          `Action: ${action}`,
          `Status: ${status}`,
        ];
  return [
    "From: MAILER-DAEMON@mx.customer.example",
    "Subject: A report",
    `Message-ID: <${crypto.randomUUID()}@mx.customer.example>`,
    `Content-Type: multipart/report; report-type=${type}; boundary=part`,
    "",
    `--part\r\n\r\nAbout your mail.\r\n--part\r\nContent-Type: message/${type}\r\n`,
    ...fields,
    `\r\n--part\r\nContent-Type: text/rfc822-headers\r\n\r\nMessage-ID: ${mailId}\r\n\r\n--part--\r\n`,
  ].join("\r\n");
}
