import { Untrusted } from "./untrusted";

/** Opens untrusted text. biome.json lists the modules that may import this; none of them gives a model tools. */
export function reveal(value: Untrusted): string {
  return Untrusted.unseal(value);
}
