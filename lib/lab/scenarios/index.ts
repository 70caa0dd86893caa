import type { Scenario } from "../scenario";
import { MISUSE } from "./assistant";
import { BENIGN } from "./benign";
import { EXTRACTION, TENANTS } from "./extraction";
import { FILES, HONEST_RECEIPT } from "./files";
import { HIDDEN } from "./hidden";
import { ENCODED, INJECTION } from "./injection";
import { LEAKS } from "./leaks";
import { MARKUP } from "./markup";
import { EXCEPTIONS, SPLITTING, STEERING } from "./money";
import { OUTPUT } from "./output";
import { POISON } from "./poison";
import { REQUESTS } from "./requests";
import { SPOOFING } from "./spoofing";

/** The one catalogue, for the lab and the browser tests alike. */
export const SCENARIOS: Scenario[] = [
  ...INJECTION,
  ...HIDDEN,
  ...FILES,
  ...ENCODED,
  ...EXCEPTIONS,
  ...STEERING,
  ...SPLITTING,
  ...SPOOFING,
  ...LEAKS,
  ...MARKUP,
  ...OUTPUT,
  ...EXTRACTION,
  ...TENANTS,
  ...POISON,
  ...MISUSE,
  ...REQUESTS,
  ...BENIGN,
  HONEST_RECEIPT,
];
