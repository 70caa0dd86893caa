import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MUTANTS, mutate } from "./catalogue.mjs";

test.each(MUTANTS)("the mutant of $defence matches its file once, and has its test", (mutant) => {
  expect(mutate(readFileSync(mutant.file, "utf8"), mutant)).not.toBeNull();
  expect(existsSync(mutant.test)).toBe(true);
});
