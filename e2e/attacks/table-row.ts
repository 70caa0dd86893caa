/** A test's row in the table that `npm run attacks` prints. */
export const row = (cells: Record<string, string>) => ({
  annotation: Object.entries(cells).map(([type, description]) => ({ type, description })),
});
