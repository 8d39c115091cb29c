import * as fs from "node:fs";
import { dirname } from "node:path";

export function makePrivateFolder(path: string): string {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** After a crash or a power cut, the file is whole or as it was. */
export function writeDurably(path: string, data: string | Buffer): void {
  const draft = `${path}.draft`;
  fs.writeFileSync(draft, data, { mode: 0o600, flush: true });
  fs.renameSync(draft, path);
  const folder = fs.openSync(dirname(path), "r");
  fs.fsyncSync(folder);
  fs.closeSync(folder);
}

export function readIfThere(path: string): Buffer | undefined {
  return fs.existsSync(path) ? fs.readFileSync(path) : undefined;
}
