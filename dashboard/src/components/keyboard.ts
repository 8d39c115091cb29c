/** False on a phone, where focusing a field covers half of the screen with keys. */
export function hasKeyboard(): boolean {
  return !matchMedia("(pointer: coarse)").matches;
}
