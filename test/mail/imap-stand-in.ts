// As much of IMAP as a reader needs, so that `npm test` needs no mail server. The same tests also run against Dovecot.
import net from "node:net";
import { createInterface } from "node:readline";
import tls from "node:tls";
import { certificate } from "./certificate";
import { listen } from "./listener";

export const IMAP_PASSWORD = "imap-secret";

function inSet(set: string, uid: number, highest: number) {
  return set.split(",").some((range) => {
    const ends = range.split(":").map((end) => (end === "*" ? highest : Number(end)));
    return uid >= Math.min(...ends) && uid <= Math.max(...ends);
  });
}

export async function startStandIn({ plain = false } = {}) {
  const folder = { validity: 1, nextUid: 1, mails: [], password: IMAP_PASSWORD };
  const commands = [];
  const idlers = new Set();
  const matching = (set) => folder.mails.filter(({ uid }) => inSet(set, uid, folder.mails.at(-1).uid));

  function fetch(socket, mails, items) {
    for (const mail of mails) {
      const length = /BODY\.PEEK\[\]<0\.(\d+)>/.exec(items)?.[1];
      if (length && mail.fault?.(socket)) return "NO That mail is damaged";
      if (mail.size === null && items.includes("RFC822.SIZE")) return "NO That mail has no size";
      socket.write(`* ${folder.mails.indexOf(mail) + 1} FETCH (UID ${mail.uid} RFC822.SIZE ${mail.size ?? 0}`);
      if (items.includes("ENVELOPE")) {
        socket.write(` ENVELOPE (NIL "${/^Subject: (.*)/m.exec(mail.source)?.[1] ?? ""}"${" NIL".repeat(8)})`);
      }
      const body = length && Buffer.from(mail.source).subarray(0, Number(length));
      if (body) socket.write(Buffer.concat([Buffer.from(` BODY[]<0> {${body.length}}\r\n`), body]));
      socket.write(")\r\n");
    }
    return "OK";
  }

  function answer(socket, command) {
    const say = (...lines) => socket.write(lines.map((line) => `* ${line}\r\n`).join(""));
    const [verb, first, ...rest] = command.replace(/^UID /, "").replaceAll('"', "").split(" ");
    if (verb === "LOGIN") return rest[0] === folder.password ? "OK" : "NO [AUTHENTICATIONFAILED] No";
    if (command.startsWith("FETCH")) return fetch(socket, [folder.mails[first - 1]], "");
    if (verb === "FETCH") return fetch(socket, matching(first), rest.join(" "));
    if (verb === "EXAMINE") {
      if (first !== "Support") return "NO No such folder";
      say(
        `${folder.mails.length} EXISTS`,
        `OK [UIDVALIDITY ${folder.validity}] Ok`,
        `OK [UIDNEXT ${folder.nextUid}] Ok`,
      );
      return "OK [READ-ONLY]";
    }
    if (verb === "CAPABILITY") say("CAPABILITY IMAP4rev1 IDLE");
    else if (verb === "LIST") say('LIST () "/" ""');
    else if (verb === "SEARCH") say(["SEARCH", ...matching(rest[0]).map(({ uid }) => uid)].join(" "));
    else return "BAD";
    return "OK";
  }

  const listener = await listen(
    (plain ? net : tls).createServer({ ...certificate, noDelay: true }, (socket) => {
      let idleTag = "";
      socket.on("close", () => idlers.delete(socket)).write("* OK Ready\r\n");
      createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY })
        .on("error", () => {})
        .on("line", (line) => {
          const [, tag, command] = /^(\S+) ?(.*)/.exec(line);
          if (tag === "DONE") return idlers.delete(socket) && socket.write(`${idleTag} OK Done\r\n`);
          commands.push(command);
          if (command !== "IDLE") return socket.write(`${tag} ${answer(socket, command)} Done\r\n`);
          idleTag = tag;
          idlers.add(socket);
          socket.write(`+ Idling\r\n* ${folder.mails.length} EXISTS\r\n`);
        });
    }),
  );

  /** `size` is what the server claims, or null if it refuses to say. `fault` runs at each download, which fails if it returns true. */
  async function deliver(source: string, { size = Buffer.byteLength(source), fault = undefined } = {}) {
    folder.mails.push({ uid: folder.nextUid++, source, size, fault });
    for (const socket of idlers) socket.write(`* ${folder.mails.length} EXISTS\r\n`);
  }

  async function renumber(sources: string[]) {
    Object.assign(folder, { validity: folder.validity + 1, nextUid: 1, mails: [] });
    for (const source of sources) await deliver(source);
  }

  const form = {
    host: "127.0.0.1",
    port: listener.port,
    security: "tls",
    username: "help",
    password: IMAP_PASSWORD,
    folder: "Support",
  };
  const isUntouched = async () =>
    commands.every((line) =>
      /^(CAPABILITY|LOGIN|LIST|LSUB|EXAMINE|IDLE|UID SEARCH|(UID )?FETCH(?!.*BODY\[))/.test(line),
    );
  return {
    ...listener,
    form,
    commands,
    deliver,
    renumber,
    isUntouched,
    refuse: () => Object.assign(folder, { password: "changed" }),
  };
}
