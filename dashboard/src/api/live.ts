import { useEffect, useState } from "react";
import { cache, refresh } from "./cache";
import { isRefusal } from "./client";

const POLL_MS = 2000;

/**
 * Keeps every query on screen current, and tells whether that is working.
 * No view knows that this is done by polling.
 */
export function useLiveUpdates(): { connected: boolean } {
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    async function poll() {
      if (document.hidden) return;
      await refresh({ restart: false });
      setConnected(!anyQueryUnanswered());
    }
    const timer = setInterval(() => void poll(), POLL_MS);
    return () => clearInterval(timer);
  }, []);

  return { connected };
}

function anyQueryUnanswered(): boolean {
  return cache
    .getQueryCache()
    .findAll({ type: "active" })
    .some(({ meta, state }) => meta?.live !== false && state.error && !isRefusal(state.error));
}
