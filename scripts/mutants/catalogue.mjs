import { CORE_ROWS } from "./core-rows.mjs";
import { MAIL_ROWS } from "./mail-rows.mjs";

/**
 * One defence, and the edit that takes it out.
 * @typedef {object} Mutant
 * @property {import("../../lib/lab/scenario").Guarantee} guarantee
 * @property {string} defence
 * @property {string} file
 * @property {string} find Text that occurs in the file exactly once.
 * @property {string} put
 * @property {string} test The test file that must then fail.
 */

/** @typedef {[defence: string, file: string, find: string, put: string, test: string]} Row */
/** @typedef {Record<Mutant["guarantee"], Row[]>} Rows */

/** @type {Mutant[]} */
export const MUTANTS = [CORE_ROWS, MAIL_ROWS]
  .flatMap((rows) => Object.entries(rows))
  .flatMap(([guarantee, rows]) =>
    rows.map(([defence, file, find, put, test]) => ({
      guarantee: /** @type {Mutant["guarantee"]} */ (guarantee),
      defence,
      file,
      find,
      put,
      test,
    })),
  );

/**
 * The source without the defence, or null unless the text to replace occurs exactly once.
 * @param {string} source
 * @param {Mutant} mutant
 * @returns {string | null}
 */
export function mutate(source, { find, put }) {
  const parts = source.split(find);
  return parts.length === 2 ? parts.join(put) : null;
}
