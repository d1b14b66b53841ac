/** A number with so many decimals, and commas between its thousands. */
export function fixed(value: number, decimals = 0): string {
  const text = value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

/** A number to so many significant digits, but with all of its whole part. */
export function brief(value: number, digits = 4): string {
  if (Math.abs(value) >= 10 ** digits) return fixed(value);
  if (value !== 0 && Math.abs(value) < 1e-6) return value.toExponential(1).replaceAll("-", "−");
  return (value + 0).toLocaleString("en-US", { maximumSignificantDigits: digits }).replace("-", "−");
}

/** A chance as the command line has it, which is never rounded to 0% or 100% unless it is that. */
export function percent(chance: number, decimals = 1): string {
  const least = 10 ** -decimals;
  if (chance <= 0 || chance >= 1 - 1e-12) return `${fixed(100 * chance)}%`;
  if (100 * chance < least) return `< ${fixed(least, decimals)}%`;
  if (100 * chance > 100 - least) return `> ${fixed(100 - least, decimals)}%`;
  return `${fixed(100 * chance, decimals)}%`;
}

export const count = (n: number, thing: string, things = `${thing}s`) => `${fixed(n)} ${n === 1 ? thing : things}`;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** One of the server's messages, as a sentence. */
export const sentence = (message: string) => capital(message) + (/[.?!]$/.test(message) ? "" : ".");
