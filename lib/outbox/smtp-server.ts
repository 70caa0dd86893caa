import "server-only";
import type { Tx } from "@/db/client";
import { type SmtpServer, smtpServers } from "@/db/schema";

export async function loadSmtpServer(tx: Tx): Promise<SmtpServer | undefined> {
  return (await tx.select().from(smtpServers))[0];
}
