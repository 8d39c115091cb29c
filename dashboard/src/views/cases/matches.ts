import { fold } from "../../text/fold";

/** A text in three parts, the middle one being what a search found. Nothing if it is not there. */
export function splitAtMatch(text: string, search: string): [string, string, string] | undefined {
  const plain = (letters: string) => fold(letters).replace(/[^a-z0-9]/g, "");
  const letters = Array.from(text.normalize());
  // For each letter or digit that counts, where it stands in the text.
  const places = letters.flatMap((letter, i) => Array.from(plain(letter), () => i));
  const wanted = plain(search);
  const at = letters.map(plain).join("").indexOf(wanted);
  const [first, last] = [places[at], places[at + wanted.length - 1]];
  if (wanted === "" || first === undefined || last === undefined) return undefined;
  const part = (from: number, to?: number) => letters.slice(from, to).join("");
  return [part(0, first), part(first, last + 1), part(last + 1)];
}
