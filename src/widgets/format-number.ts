/** A number as a book prints it: a true minus, and none on zero. */
export function formatNumber(value: number, decimals: number): string {
  if (!Number.isFinite(value)) return '—';
  const size = Math.abs(value);
  const digits = size < 1e6 ? size.toFixed(decimals) : size.toExponential(2);
  return (value < 0 && +digits ? '−' : '') + digits;
}
