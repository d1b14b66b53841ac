/** Formats a number with a fixed number of decimals, thousands separators and a true minus sign. */
export function formatFixed(value: number, decimals = 0): string {
  const text = value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  const withoutNegativeZero = text.replace(/^-(?=[0.]*$)/, "");
  return withoutNegativeZero.replace("-", "−");
}

/** Formats a number to some significant digits, without rounding any digits before the decimal point. */
export function formatShort(value: number, digits = 4): string {
  if (Math.abs(value) >= 10 ** digits) return formatFixed(value);
  if (value !== 0 && Math.abs(value) < 1e-6) return value.toExponential(1).replaceAll("-", "−");
  // Adding 0 turns -0 into 0.
  return (value + 0).toLocaleString("en-US", { maximumSignificantDigits: digits }).replace("-", "−");
}

/** Formats a probability as the command line does: it shows 0% or 100% only if it is exactly that. */
export function formatPercent(chance: number, decimals = 1): string {
  const smallest = 10 ** -decimals;
  if (chance <= 0 || chance >= 1 - 1e-12) return `${formatFixed(100 * chance)}%`;
  if (100 * chance < smallest) return `< ${formatFixed(smallest, decimals)}%`;
  if (100 * chance > 100 - smallest) return `> ${formatFixed(100 - smallest, decimals)}%`;
  return `${formatFixed(100 * chance, decimals)}%`;
}

/** Formats a number with a noun, as in "1 game" or "2 games". */
export function formatCount(n: number, singular: string, plural = `${singular}s`): string {
  return `${formatFixed(n)} ${n === 1 ? singular : plural}`;
}

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Gives a message a capital letter and a full stop. */
export const toSentence = (message: string) => capitalise(message) + (/[.?!]$/.test(message) ? "" : ".");
