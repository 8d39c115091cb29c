import { useState } from "react";
import { accepted } from "../api/client";
import { useNotify } from "./useNotify";

/** Saves a file that the server has to make first. A plain link would hide why that failed. */
export function useDownload() {
  const notify = useNotify();
  const [pending, setPending] = useState(false);

  function download(url: string) {
    setPending(true);
    save(url)
      .catch(notify.failed)
      .finally(() => setPending(false));
  }

  return { download, pending };
}

async function save(url: string) {
  const response = await accepted(await fetch(url));
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name ?? "" }).click();
  // Safari reads the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
