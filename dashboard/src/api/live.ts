import { useEffect, useState } from "react";
import { cache, isLive, refresh } from "./cache";
import { api, bodyOf, isRefusal } from "./client";

const RETRY_MS = 2000;
/** The server gives a sign of life every 20 seconds. */
const SILENCE_MAX_MS = 50_000;

/** Keeps every query on screen current, and tells whether that is working. */
export function useLiveUpdates(): { connected: boolean } {
  const [hearing, setHearing] = useState(true);
  const [answered, setAnswered] = useState(true);

  useEffect(() => {
    let watch = new AbortController();
    function restart() {
      watch.abort();
      watch = new AbortController();
      // A browser keeps six connections to a server, so a hidden tab gives its own up.
      if (!document.hidden)
        void follow(watch.signal, refresher(watch.signal, setAnswered), setHearing);
    }
    restart();
    const listening = new AbortController();
    document.addEventListener("visibilitychange", restart, listening);
    for (const event of ["online", "offline"]) window.addEventListener(event, restart, listening);
    return () => {
      listening.abort();
      watch.abort();
    };
  }, []);

  return { connected: hearing && answered };
}

const sleep = (milliseconds: number) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Listens until `stop`, opening the stream anew whenever it ends. */
async function follow(stop: AbortSignal, changed: () => void, setHearing: (is: boolean) => void) {
  const isStopped = () => stop.aborted;
  while (!isStopped()) {
    const pause = sleep(RETRY_MS);
    const hadOpened = await listen(stop, changed, () => setHearing(true));
    // One that had opened may just have reached its age. The next try will tell.
    if (!hadOpened && !isStopped()) {
      setHearing(false);
      // Behind a proxy that passes no streams, this is polling. It also finds an ended session.
      changed();
    }
    await pause;
  }
}

/** False if it never opened. An EventSource would show neither a sign of life nor its absence. */
async function listen(stop: AbortSignal, changed: () => void, opened: () => void) {
  const call = new AbortController();
  stop.addEventListener("abort", () => call.abort(), call);
  let silence = setTimeout(() => call.abort(), SILENCE_MAX_MS);
  let hadOpened = false;
  try {
    const stream = await bodyOf(
      api.GET("/api/v1/live", { parseAs: "stream", signal: call.signal }),
    );
    const reader = stream?.pipeThrough(new TextDecoderStream()).getReader();
    hadOpened = true;
    opened();
    // What happened before the stream opened is in no event.
    changed();
    let unfinished = "";
    for (
      let piece = await reader?.read();
      piece?.value !== undefined;
      piece = await reader?.read()
    ) {
      clearTimeout(silence);
      silence = setTimeout(() => call.abort(), SILENCE_MAX_MS);
      const lines = (unfinished + piece.value).split("\n");
      unfinished = lines.pop() ?? "";
      if (lines.includes("event: changed")) changed();
    }
  } catch {
    // However it ended, the way on is to open it again.
  }
  clearTimeout(silence);
  call.abort();
  return hadOpened;
}

/** Asks for a refresh. One runs at a time, and those asked for meanwhile make one more. */
function refresher(stop: AbortSignal, setAnswered: (is: boolean) => void) {
  let [isWanted, isRunning] = [false, false];
  async function run() {
    isRunning = true;
    while (isWanted && !stop.aborted) {
      // An answer that is already under way may predate the change.
      isWanted = cache.isFetching({ predicate: isLive }) > 0;
      await refresh({ restart: false });
      const unanswered = anyQueryUnanswered();
      setAnswered(!unanswered);
      isWanted ||= unanswered;
      if (unanswered) await sleep(RETRY_MS);
    }
    isRunning = false;
  }
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}

function anyQueryUnanswered(): boolean {
  return cache
    .getQueryCache()
    .findAll({ type: "active", predicate: isLive })
    .some(({ state }) => state.error && !isRefusal(state.error));
}
