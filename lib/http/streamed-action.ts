import "server-only";
import { z } from "zod";
import type { SignedIn } from "@/lib/auth/directory";
import { type Guarded, guard } from "@/lib/auth/guard";
import { currentPerson } from "@/lib/auth/session-cookie";
import { parseInput } from "@/lib/runtime/parse-input";
import { answer } from "./action";
import type { StreamEvent } from "./action-result";
import { errorResponse } from "./answer";
import { targetOf } from "./fields";
import { readJson } from "./read-body";

type Stream = { signal: AbortSignal; onActivity: (text: string) => void };

const FIELDS = z.record(z.string(), z.string());

// Neither a compressor nor a proxy may hold the lines back.
const HEADERS = {
  "content-type": "application/x-ndjson",
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

/** Next.js makes this check for a server action, and not for a route. */
function isSameOrigin({ headers }: Request): boolean {
  return URL.parse(headers.get("origin") ?? "")?.host === headers.get("host");
}

/** Like `action`, for work that reports its progress a line at a time, and stops when the browser hangs up. */
export function streamedAction<Schema extends z.ZodType>(
  spec: Guarded & { input: Schema },
  handler: (person: SignedIn, input: z.output<Schema>, stream: Stream) => Promise<unknown>,
): (request: Request) => Promise<Response> {
  return async (request) => {
    const person = isSameOrigin(request) && (await currentPerson());
    if (!person) return errorResponse(401, "unauthenticated", "Sign in again.");
    const { readable, writable } = new TextEncoderStream();
    const writer = writable.getWriter();
    const ignoreHangUp = (): void => {};
    const send = (event: StreamEvent): void => void writer.write(`${JSON.stringify(event)}\n`).catch(ignoreHangUp);

    answer(spec.tool, async () => {
      const fields = await readJson(request, FIELDS);
      const stream = { signal: request.signal, onActivity: (activity: string) => send({ activity }) };
      await guard(person, { ...spec, target: targetOf(fields) }, () =>
        handler(person, parseInput(spec.input, fields), stream),
      );
    })
      .then((result) => {
        send({ result });
        return writer.close();
      })
      .catch(ignoreHangUp);
    return new Response(readable, { headers: HEADERS });
  };
}
