/** A container, seal or booking number as it is compared: upper case, without separators. */
export function normalize(typed: string): string {
  return typed.toUpperCase().replace(/[\s./_-]/g, "");
}
