import { randomUUID } from "node:crypto";
import postgres from "postgres";

/** A new, empty database on the server in TEST_DATABASE_URL, or undefined when tests run on the embedded one. */
export async function scratchDatabase(): Promise<string | undefined> {
  if (!process.env.TEST_DATABASE_URL) return undefined;
  const url = new URL(process.env.TEST_DATABASE_URL);
  const admin = postgres(url.href, { max: 1 });
  const name = `countersign_test_${randomUUID().replaceAll("-", "")}`;
  await admin`create database ${admin(name)}`;
  await admin.end();
  url.pathname = name;
  return url.href;
}
