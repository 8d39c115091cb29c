import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import type { Credentials } from "zca-js";
import { writeDurably } from "./disk.ts";

const nonceSize = 12;
const tagSize = 16;

/** The account's cookies open all its chats, so they are encrypted under the channel's secret. */
export class SavedLogin {
  private readonly key: Buffer;
  private readonly path: string;

  constructor(path: string, secret: string) {
    this.path = path;
    this.key = Buffer.from(hkdfSync("sha256", secret, "", "zalo login", 32));
  }

  save(credentials: Credentials): void {
    const nonce = randomBytes(nonceSize);
    const cipher = createCipheriv("aes-256-gcm", this.key, nonce);
    const sealed = [cipher.update(JSON.stringify(credentials)), cipher.final()];
    writeDurably(this.path, Buffer.concat([nonce, ...sealed, cipher.getAuthTag()]));
  }

  /** Gives nothing if none is saved, or if the secret has changed since. */
  load(): Credentials | undefined {
    try {
      const file = readFileSync(this.path);
      const cipher = createDecipheriv("aes-256-gcm", this.key, file.subarray(0, nonceSize));
      cipher.setAuthTag(file.subarray(-tagSize));
      const plain = [cipher.update(file.subarray(nonceSize, -tagSize)), cipher.final()];
      return JSON.parse(Buffer.concat(plain).toString()) as Credentials;
    } catch {
      return undefined;
    }
  }

  forget(): void {
    rmSync(this.path, { force: true });
  }
}
