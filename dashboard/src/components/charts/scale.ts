/** The top of a scale: a round number, with a round half, that is at least `value`. */
export function roundTop(value: number): number {
  if (value <= 0) return 2;
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10) * power;
}

/** For counts, whose half must be whole too. */
export const countTop = (value: number) => roundTop(Math.max(value, 2));

/** The same for seconds, round in the unit that they will be shown in. */
export function durationTop(seconds: number): number {
  const unit = [86_400, 3600, 60].find((size) => seconds > size) ?? 1;
  return countTop(seconds / unit) * unit;
}
