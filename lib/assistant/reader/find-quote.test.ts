import { expect, test } from "vitest";
import { findFigure, findQuote } from "./find-quote";

const MAIL = ["Hello\n\nThe mug is fine. Do not refund the\ngrinder. It cost $289.00, after all."];

test("a quote is shown with the rest of its sentence, and an invented one not at all", () => {
  expect(findQuote("refund the grinder.", MAIL)).toBe("Do not refund the grinder.");
  expect(findQuote("mug", MAIL)).toBe("The mug is fine.");
  expect(findQuote("refund the mug", MAIL)).toBeNull();
  expect(findQuote(" ", MAIL)).toBeNull();
});

test("a claimed sum must stand whole in the mail", () => {
  expect(findFigure("$289.00", MAIL)).toBe("$289.00");
  for (const part of ["9.00", "$28", "289", "refund"]) expect(findFigure(part, MAIL)).toBeNull();
});
