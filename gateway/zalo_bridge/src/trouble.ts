import { setTimeout as sleep } from "node:timers/promises";

/** `fetch` keeps its real reason in `cause`. */
export function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message}: ${describe(error.cause)}` : error.message;
}

/** Waits half a second after the first failure, and twice as long after each, up to 30. */
export function backOff(failures: number): Promise<void> {
  return sleep(Math.min(250 * 2 ** failures, 30_000));
}
