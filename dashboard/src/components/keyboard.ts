import type { KeyboardEvent } from "react";

/** False on a phone, where focusing a field covers half of the screen with keys. */
export function hasKeyboard(): boolean {
  return !matchMedia("(pointer: coarse)").matches;
}

/** Where Enter answers a task, a key held down would answer task after task unseen. */
export function ignoreHeldEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}
