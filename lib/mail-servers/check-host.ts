import "server-only";
import type { LookupAddress } from "node:dns";
import dns from "node:dns/promises";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { settings } from "@/lib/runtime/settings";
import type { Endpoint } from "./account";
import { Trouble } from "./troubles";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Resolver = (host: string) => Promise<LookupAddress[]>;

/** All of IPv6 that is handed out. ipaddr.js calls what it has no name for "unicast", such as ::127.0.0.1. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** Azure's platform services, at an address that looks public. */
const AZURE_HOST = "168.63.129.16";

const within = (address: Address, network: [Address, number]): boolean =>
  address.kind() === network[0].kind() && address.match(network);

function isPublic(address: Address): boolean {
  if (address.range() !== "unicast") return false;
  return address.kind() === "ipv6" ? within(address, GLOBAL_IPV6) : address.toString() !== AZURE_HOST;
}

const systemResolver: Resolver = (host) => dns.lookup(host, { all: true });

/**
 * Resolves the host once, and refuses it unless every address may be reached. The result is the socket's `lookup`:
 * the connection goes to a checked address whatever DNS says next, and TLS still verifies the name.
 */
export async function checkHost(
  { host, security }: Pick<Endpoint, "host" | "security">,
  resolve: Resolver = systemResolver,
): Promise<LookupFunction> {
  const found = await resolve(host).catch((cause: unknown) => {
    throw new Trouble("unknown_host", cause);
  });
  const [first] = found;
  if (!first) throw new Trouble("unknown_host");

  for (const address of found.map((entry) => ipaddr.process(entry.address))) {
    if (settings().MAIL_ALLOWED_NETWORKS.some((network) => within(address, network))) continue;
    if (!isPublic(address)) throw new Trouble("forbidden_address");
    if (security === "none") throw new Trouble("needs_encryption");
  }
  return (_host, { all }, answer) =>
    setImmediate(() => (all ? answer(null, found) : answer(null, first.address, first.family)));
}
