import type { Reporter, TestCase } from "@playwright/test/reporter";

const COLUMNS = ["id", "guarantee", "control", "result"];

/** One row a test. Each test's annotations name the columns, `result` being what a pass means. */
export default class TableReporter implements Reporter {
  private readonly finished = new Set<TestCase>();

  onTestEnd(test: TestCase) {
    this.finished.add(test);
  }

  onEnd() {
    const rows = [...this.finished].map((test) => {
      const cells = Object.fromEntries(test.annotations.map(({ type, description }) => [type, description]));
      if (test.outcome() !== "expected") cells.result = test.outcome() === "skipped" ? "skipped" : "FAILED";
      return COLUMNS.map((column) => cells[column] ?? "-");
    });
    if (rows.length === 0) return;

    const widths = COLUMNS.map((name, column) => Math.max(name.length, ...rows.map((row) => row[column].length)));
    const lines = [COLUMNS, widths.map((width) => "-".repeat(width)), ...rows].map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    );
    const results = rows.map((row) => row.at(-1));
    const totals = [...new Set(results)].map(
      (result) => `${results.filter((other) => other === result).length} ${result}`,
    );
    console.log(`\n${lines.join("\n")}\n\n${totals.join(", ")}. Prompts and effects: npx playwright show-report`);
  }
}
