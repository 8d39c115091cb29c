import { normalize } from "./normalize";

export type ContainerVerdict = "empty" | "incomplete" | "malformed" | "wrong_digit" | "valid";

const WHOLE = /^[A-Z]{3}[UJZ]\d{7}$/;
const BEGINNING = /^([A-Z]{0,3}|[A-Z]{3}[UJZ]\d{0,6})$/;

// A character's ISO 6346 value is its position here: letters skip 11, 22 and 33.
const VALUES = "0123456789A_BCDEFGHIJK_LMNOPQRSTU_VWXYZ";

/**
 * Judges a container number as it is typed. The expected check digit never leaves this
 * function: one that was not read from the box would prove nothing.
 */
export function judgeContainer(typed: string): ContainerVerdict {
  const number = normalize(typed);
  if (number === "") return "empty";
  if (!WHOLE.test(number)) return BEGINNING.test(number) ? "incomplete" : "malformed";

  let sum = 0;
  for (let i = 0; i < 10; i++) sum += VALUES.indexOf(number.charAt(i)) * 2 ** i;
  return (sum % 11) % 10 === Number(number.charAt(10)) ? "valid" : "wrong_digit";
}
