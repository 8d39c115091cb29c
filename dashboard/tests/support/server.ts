import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { startOutside } from "./outside";

const BINARY = process.env.QUAYSIDE_BIN ?? join(import.meta.dirname, "../../../build/quayside");

export interface Server {
  url: string;
  token: string;
  /** The address of what stands in for other systems. */
  outside: string;
  loginLink: () => Promise<string>;
  /** Gives its login link. */
  newTenant: () => Promise<string>;
}

/** Runs the real program's demo, in a folder of its own, for as long as `use` takes. */
export async function withServer(use: (server: Server) => Promise<void>) {
  await using folder = await mkdtempDisposable(join(tmpdir(), "quayside-dashboard-"));
  const data = folder.path;
  const outside = await startOutside();
  const settings = {
    // The tests' bridge listens on this machine.
    private_hosts: ["127.0.0.1"],
    connectors: {
      sheets_url: outside,
      google_token_url: `${outside}/token`,
      sheet_poll_ms: 500,
      sheet_spacing_ms: 1,
    },
  };
  await writeFile(join(data, "settings.json"), JSON.stringify(settings));
  const child = spawn(BINARY, ["serve", "--demo", "--data", data, "--listen", "127.0.0.1:0"]);
  let log = "";
  child.stderr.on("data", (chunk: Buffer) => (log += chunk.toString()));

  try {
    await once(child, "spawn");
    const url = await printedAddress(child.stdout);
    if (!url) throw new Error(`The server ended before it listened:\n${log}`);
    const token = (await readFile(join(data, "admin.token"), "utf8")).trim();
    const linkOf = async (...words: string[]) =>
      /http\S+/.exec((await promisify(execFile)(BINARY, [...words, "--data", data])).stdout)?.[0] ??
      "";
    await use({
      url,
      token,
      outside,
      loginLink: () => linkOf("login-link"),
      newTenant: () => linkOf("tenant", "add"),
    });
  } finally {
    await stop(child);
  }
}

async function printedAddress(output: Readable) {
  for await (const line of createInterface(output)) {
    const address = /^Listening on (\S+)/.exec(line)?.[1];
    if (address) return address;
  }
}

async function stop(child: ChildProcess) {
  if (child.kill("SIGTERM")) await once(child, "exit");
}
