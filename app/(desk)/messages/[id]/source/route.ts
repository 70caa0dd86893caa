import { z } from "zod";
import { fileRoute } from "@/lib/http/person-route";
import { viewSource } from "@/lib/mail/view-source";
import { rowId } from "@/lib/runtime/inputs";

/** As text, since a browser that is given `message/rfc822` may render the mail's HTML. */
export const GET = fileRoute(
  { tool: "download_mail", permission: "desk:read", input: z.object({ id: rowId }) },
  async (person, { id }) => {
    const { source } = await viewSource(person, id);
    return { content: source, filename: `${id}.eml`, contentType: "text/plain; charset=utf-8", inline: false };
  },
);
