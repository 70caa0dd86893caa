import { expect, test } from "vitest";
import { allocate, sum } from "./allocate";

test("spare units go to the largest remainders, earliest first", () => {
  expect(allocate(100, [1, 1, 1])).toEqual([34, 33, 33]);
  expect(allocate(10, [1, 2, 4])).toEqual([1, 3, 6]);
});

test("a weight of zero gets nothing", () => {
  expect(allocate(1, [0, 1, 1])).toEqual([0, 1, 0]);
  expect(allocate(0, [0, 0])).toEqual([0, 0]);
});

test("stays exact where amount times weight overflows a double", () => {
  const weights = [4_503_599_627_370_497, 4_503_599_627_370_491, 3];
  expect(allocate(sum(weights), weights)).toEqual(weights);
});

test.each([
  [1, [0, 0]],
  [1, []],
  [-1, [1]],
  [1.5, [1]],
  [1, [2, -1]],
])("refuses to split %d by %j", (amount, weights) => {
  expect(() => allocate(amount, weights)).toThrow(RangeError);
});
