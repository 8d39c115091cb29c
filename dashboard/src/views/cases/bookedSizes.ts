import type { Move } from "../../api/types";
import { tradeName } from "../../numbers/sizeType";

/** Such as "2 × 40HC", for each size. */
export function bookedSizes(moves: Pick<Move, "booked_type">[]): string[] {
  const counts = new Map<string, number>();
  for (const { booked_type } of moves) counts.set(booked_type, (counts.get(booked_type) ?? 0) + 1);
  return Array.from(counts, ([code, count]) => `${count} × ${tradeName(code)}`);
}
