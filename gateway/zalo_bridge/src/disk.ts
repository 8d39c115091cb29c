import * as fs from "node:fs";
import { dirname } from "node:path";

export function makePrivateFolder(path: string): string {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** After a crash or a power cut, the file is whole or as it was. */
export function writeDurably(path: string, data: string | Buffer): void {
  const draft = `${path}.draft`;
  fs.writeFileSync(draft, data, { mode: 0o600 });
  flush(draft);
  fs.renameSync(draft, path);
  flush(dirname(path));
}

export function readIfThere(path: string): Buffer | undefined {
  return fs.existsSync(path) ? fs.readFileSync(path) : undefined;
}

function flush(path: string): void {
  const file = fs.openSync(path, "r");
  fs.fsyncSync(file);
  fs.closeSync(file);
}
