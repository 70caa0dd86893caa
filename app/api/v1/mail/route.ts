import { z } from "zod";
import { readBytes } from "@/lib/http/read-body";
import { route } from "@/lib/http/route";
import { ingestMail } from "@/lib/mail/ingest-mail";
import { MAX_MAIL_BYTES } from "@/lib/mail/limits";

export const POST = route(
  { tool: "ingest_message", permission: "ticket:create", input: z.object({}) },
  async (key, _, request) => ingestMail(key, await readBytes(request, MAX_MAIL_BYTES), "api"),
);
