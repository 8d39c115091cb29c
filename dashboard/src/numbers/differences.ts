export interface Character {
  /** Empty where the value lacks a character of the reference. */
  text: string;
  differs: boolean;
}

/**
 * The characters of `value`, marked where they differ from `reference`. They are aligned by
 * fewest edits, so one dropped character does not mark all that follow it.
 */
export function differences(value: string, reference: string): Character[] {
  const known = new Map<string, Character[]>();
  const edits = (characters: Character[]) => characters.filter(({ differs }) => differs).length;

  function alignFrom(i: number, j: number): Character[] {
    const key = `${i},${j}`;
    const found = known.get(key);
    if (found) return found;

    const [own, other] = [value[i], reference[j]];
    // On a tie the first wins: a misread character is likelier than an extra or a lost one.
    const options: Character[][] = [];
    if (own && other)
      options.push([{ text: own, differs: own !== other }, ...alignFrom(i + 1, j + 1)]);
    if (own) options.push([{ text: own, differs: true }, ...alignFrom(i + 1, j)]);
    if (other) options.push([{ text: "", differs: true }, ...alignFrom(i, j + 1)]);

    const best = options.sort((a, b) => edits(a) - edits(b))[0] ?? [];
    known.set(key, best);
    return best;
  }

  return alignFrom(0, 0);
}
