import pLimit from "p-limit";
import { backOff, describe } from "./trouble.ts";

const bytesMax = 25_000_000;
const redirectsMax = 3;
// About five minutes of backing off.
const triesMax = 15;
const downloads = pLimit(8);

/** Another try would end the same way. */
class Hopeless extends Error {}

function checked(address: string, hosts: string[], base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (!url) throw new Hopeless("Zalo gave no address for the file");
  const isZalos = hosts.some((host) => `.${url.hostname}`.endsWith(`.${host}`));
  if (!isZalos) throw new Hopeless(`${url.hostname} is not one of BRIDGE_MEDIA_HOSTS`);
  return url;
}

async function readBody(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const pieces = [];
  let size = 0;
  for await (const piece of body) {
    size += piece.length;
    if (size > bytesMax) throw new Hopeless("the file is over 25 MB");
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

async function fetchOnce(address: string, hosts: string[]): Promise<Buffer> {
  const signal = AbortSignal.timeout(120_000);
  let url = checked(address, hosts);
  for (let redirects = 0; redirects <= redirectsMax; redirects++) {
    const { ok, status, headers, body } = await fetch(url, { redirect: "manual", signal });
    if (ok && body) return readBody(body);
    await body?.cancel();
    const next = headers.get("Location");
    if (!next) {
      const Failure = status >= 500 || status === 429 ? Error : Hopeless;
      throw new Failure(`Zalo answered ${status}`);
    }
    url = checked(next, hosts, url);
  }
  throw new Hopeless("too many redirects");
}

/** Gives a file's bytes, or rejects with why it is lost. */
export type Download = (address: string) => Promise<Buffer>;

/** Fetches only from `hosts` and their subdomains, whatever a message or a redirect names. */
export function downloader(hosts: string[]): Download {
  return async (address) => {
    for (let tries = 1; ; tries++) {
      try {
        return await downloads(() => fetchOnce(address, hosts));
      } catch (error) {
        if (error instanceof Hopeless || tries === triesMax) throw error;
        console.error(`A download failed, and will be tried again: ${describe(error)}`);
      }
      await backOff(tries);
    }
  };
}
