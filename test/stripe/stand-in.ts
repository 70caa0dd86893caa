// A local server that behaves as Stripe's documentation says, for the few calls that refunds need.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Account, ApiError } from "./account";

type Answer = { status: number; body: object };

const serverError = () => new ApiError(500, undefined, "Something went wrong.", "api_error");

function attempt(work: () => object): Answer {
  try {
    return { status: 200, body: structuredClone(work()) };
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}

function findCharge(account: Account, field: "id" | "payment_intent", id: string) {
  const charge = account.charges.find((candidate) => candidate[field] === id);
  if (!charge) throw new ApiError(404, "resource_missing", `No such object: '${id}'`);
  return charge;
}

function list(rows, query: URLSearchParams) {
  const types = [...query].filter(([name]) => name.startsWith("types[")).map(([, type]) => type);
  const matching = rows
    .toReversed()
    .filter((row) => !query.has("charge") || row.charge === query.get("charge"))
    .filter((row) => !query.has("created[gte]") || row.created >= Number(query.get("created[gte]")))
    .filter((row) => types.length === 0 || types.includes(row.type));
  const start = matching.findIndex(({ id }) => id === query.get("starting_after")) + 1;
  const end = start + Math.min(100, Number(query.get("limit") ?? 10));
  return { object: "list", data: matching.slice(start, end), has_more: end < matching.length };
}

function read(account: Account, resource: string, id: string | undefined, query: URLSearchParams) {
  const intent = (charge) => ({
    id: charge.payment_intent,
    object: "payment_intent",
    latest_charge: query.get("expand[0]") === "latest_charge" ? charge : charge.id,
  });
  if (resource === "account") return { id: account.id, object: "account" };
  if (resource === "payment_intents") {
    return id ? intent(findCharge(account, "payment_intent", id)) : list(account.charges.map(intent), query);
  }
  return resource === "charges" && id ? findCharge(account, "id", id) : list(account[resource], query);
}

function executeRefund(account: Account, params: URLSearchParams, fault: string | undefined) {
  if (fault === "500_unpaid") throw serverError();
  if (fault === "balance_insufficient") throw new ApiError(400, fault, "The balance is too low.");
  const charge = params.has("charge")
    ? findCharge(account, "id", params.get("charge"))
    : findCharge(account, "payment_intent", params.get("payment_intent"));
  const metadata = Object.fromEntries(
    [...params].filter(([name]) => name.startsWith("metadata[")).map(([name, value]) => [name.slice(9, -1), value]),
  );
  const amount = params.has("amount") ? Number(params.get("amount")) : undefined;
  const refund = account.refund(charge, amount, { metadata, reason: params.get("reason") });
  if (fault === "500_paid") throw serverError();
  return refund;
}

/** Rate limits and validation come before the idempotency layer. Whatever comes after is stored, a 500 too. */
async function createRefund(account: Account, key: string, params: URLSearchParams): Promise<Answer | "hang"> {
  if (!params.has("charge") && !params.has("payment_intent")) {
    return new ApiError(400, "parameter_missing", "Name a charge or a PaymentIntent.");
  }
  const fault = account.faults.shift();
  if (fault === "timeout_unpaid") return "hang";
  if (fault === "rate_limit") return new ApiError(429, fault, "Too many requests.");

  const earlier = account.idempotency.get(key);
  if (earlier && earlier.params !== String(params)) {
    return new ApiError(400, undefined, "This key was used with other parameters.", "idempotency_error");
  }
  if (earlier) return earlier.answer ?? new ApiError(409, "idempotency_key_in_use", "This key is in use.");

  const entry = { params: String(params), answer: undefined };
  account.idempotency.set(key, entry);
  // Executing takes a while, in which a second request finds the key in use.
  await new Promise((resolve) => setTimeout(resolve, 15));
  entry.answer = attempt(() => executeRefund(account, params, fault));
  return fault === "timeout_paid" ? "hang" : entry.answer;
}

async function handle(accounts: Account[], request: IncomingMessage): Promise<Answer | "hang"> {
  const { method, headers } = request;
  const key = headers.authorization?.replace("Bearer ", "");
  const account = accounts.find(({ keys }) => keys.has(key));
  if (!account) return new ApiError(401, undefined, `Invalid API key: ${key}`);

  const { pathname, searchParams } = new URL(request.url, "http://stand-in.invalid");
  const [resource, id] = pathname.split("/").slice(2);
  const params = method === "GET" ? searchParams : new URLSearchParams(await text(request));
  const call = `${method} ${resource}`;
  account.requests.push({ call, headers, params: Object.fromEntries(params) });
  if (account.down) return new ApiError(503, undefined, "Unavailable.", "api_error");
  if (account.keys.get(key).includes(call)) {
    return new ApiError(403, undefined, `The key '${key}' may not do this on account '${account.id}'.`);
  }

  await account.watch("before", call);
  const answer =
    call === "POST refunds"
      ? await createRefund(account, String(headers["idempotency-key"]), params)
      : attempt(() => read(account, resource, id, params));
  await account.watch("after", call);
  return answer;
}

export async function startStripe() {
  const accounts: Account[] = [];
  const server = createServer(async (request, response) => {
    const answer = await handle(accounts, request);
    if (answer === "hang") return;
    response.writeHead(answer.status, { "content-type": "application/json" }).end(JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
    openAccount(mode?: string) {
      accounts.push(new Account(mode));
      return accounts.at(-1);
    },
  };
}
