/** A ref for the current entry of a list that scrolls. */
export function reveal(entry: HTMLElement | null) {
  entry?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
