import type { Doubt, DraftBox, Move, Photo, ReviewedBox, Source, Task } from "../../api/types";
import { normalize } from "../../numbers/normalize";

export type Field = "container" | "seal";

/** A box as the operator is editing it. */
export interface Box {
  key: number;
  container: string;
  seal: string;
  /** As it was when chosen, so that only a container which the operator saw is replaced. */
  move?: Pick<Move, "id" | "container">;
  /** Raises the booking's quantity for this box. */
  addsMove?: boolean;
  overrideReason?: string;
  /** What was found. A box that the operator added has none. */
  draft?: DraftBox;
}

/** One box for each in the draft, or a blank one to fill if nothing was found. */
export function boxesOf(drafts: DraftBox[]): Box[] {
  if (drafts.length === 0) return withBlankBox([]);
  return drafts.map((draft, key) => ({
    key,
    container: draft.container.value,
    seal: draft.seal.value,
    draft,
  }));
}

export function withBlankBox(boxes: Box[]): Box[] {
  const key = Math.max(-1, ...boxes.map((box) => box.key)) + 1;
  return [...boxes, { key, container: "", seal: "" }];
}

/** A box with no number takes its move's, which is how a seal alone is corrected. */
export function withMove(box: Box, move: Box["move"] | "new"): Box {
  if (move === "new") return { ...box, move: undefined, addsMove: true };
  // A number that came with the last choice goes with it, or it would replace another box.
  const typed =
    !box.draft?.container.value && box.container === box.move?.container ? "" : box.container;
  return { ...box, move, addsMove: false, container: typed || (move?.container ?? "") };
}

export function reviewed({
  container,
  seal,
  move,
  addsMove,
  overrideReason = "",
}: Box): ReviewedBox {
  return {
    container: normalize(container),
    seal: normalize(seal),
    move_id: move?.id,
    replaces: move?.container ?? undefined,
    add_move: addsMove ? true : undefined,
    override_reason: overrideReason.trim() || undefined,
  };
}

/** Where typing should start: the first value that is in doubt, or else the first of all. */
export function firstDoubted(boxes: Box[], doubts: Doubt[]): { key: number; field: Field } {
  const doubted = (value: string) => doubts.some((doubt) => doubt.value === value);
  for (const { key, container, seal } of boxes) {
    if (container === "" || doubted(container)) return { key, field: "container" };
    if (seal !== "" && doubted(seal)) return { key, field: "seal" };
  }
  return { key: boxes[0]?.key ?? 0, field: "container" };
}

const MOVE_DOUBTS: Doubt["code"][] = ["wrong_size", "which_move", "no_free_move", "move_taken"];

export function needsMoveChoice(doubts: Doubt[]): boolean {
  return doubts.some((doubt) => MOVE_DOUBTS.includes(doubt.code));
}

/** Where the reader missed a container, the operator has to look for it in the whole photos. */
export function photosToSearch({ draft, message }: Task): Photo[] {
  const seen = ({ container }: DraftBox) => container.sources.some((source) => source.photo);
  if (draft.length > 0 && draft.every(seen)) return [];
  return message?.photos.filter((photo) => photo.problem === null) ?? [];
}

export function sourcesDisagree(sources: Source[]): boolean {
  return new Set(sources.filter(({ sure }) => sure).map(({ value }) => value)).size > 1;
}

export interface Candidate {
  value: string;
  source: Source;
  runnerUp: boolean;
}

/** What each source says, and then the reader's other guesses, once each. */
export function candidatesOf(sources: Source[]): Candidate[] {
  const candidates = sources.map((source) => ({ value: source.value, source, runnerUp: false }));
  for (const source of sources) {
    for (const value of source.runners_up) {
      if (candidates.every((known) => known.value !== value)) {
        candidates.push({ value, source, runnerUp: true });
      }
    }
  }
  return candidates;
}
