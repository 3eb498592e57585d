/** A whole number as "12,345". The first `toLocaleString` of a process would cost it 25 ms. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}
