import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const read = (folder: string, name: string): string => readFileSync(path.join(folder, name), "utf8");

function selfSigned(): { key: string; cert: string } {
  const cwd = mkdtempSync(path.join(tmpdir(), "countersign-"));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -keyout key -out cert";
  const names = "subjectAltName=IP:127.0.0.1,DNS:mail.shop.example";
  try {
    execFileSync("openssl", [...request.split(" "), "-addext", names], { cwd, stdio: "pipe" });
    return { key: read(cwd, "key"), cert: read(cwd, "cert") };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** For the servers that tests start. It is made anew for each run, so the repository holds no key. */
export const certificate = selfSigned();

const folder = process.env.TEST_DOVECOT_DIR;

/** The Dovecot that `.ci/dovecot` runs, if there is one. */
export const dovecot = folder
  ? { port: Number(read(folder, "port")), cert: read(folder, "certificate.pem") }
  : undefined;

export const TRUSTED = certificate.cert + (dovecot?.cert ?? "");
