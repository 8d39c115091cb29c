import { hash } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { imageSize } from "image-size";
import { type MessageContent, type SendMessageQuote, ThreadType, ZaloApiError } from "zca-js";
import { makePrivateFolder, readIfThere, writeDurably } from "./disk.ts";
import type { Answer, Send } from "./protocol.ts";
import type { Spool } from "./spool.ts";
import { describe } from "./trouble.ts";
import type { Account } from "./zalo.ts";

const dayMs = 24 * 60 * 60_000;
const keptMs = 30 * dayMs;
const neverConnected = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/**
 * Sends to Zalo, and never tries again by itself. A key that is known to have been sent is not
 * sent again, even when a person asks for that because Quayside did not hear the answer.
 */
export class Outbound {
  private readonly inFlight = new Map<string, Promise<Answer>>();
  private readonly folder: string;
  private readonly spool: Spool;
  private readonly quotables: ReadonlyMap<string, SendMessageQuote>;

  /** `folder` has a file for each key that was sent, holding the message's id. */
  constructor(folder: string, spool: Spool, quotables: ReadonlyMap<string, SendMessageQuote>) {
    this.folder = folder;
    this.spool = spool;
    this.quotables = quotables;
    makePrivateFolder(folder);
    this.forgetOldKeys();
    setInterval(() => this.forgetOldKeys(), dayMs);
  }

  send(send: Send, account: Account | undefined): Promise<Answer> {
    return this.inFlight.getOrInsertComputed(send.key, () =>
      this.sendOnce(send, account).finally(() => this.inFlight.delete(send.key)),
    );
  }

  private async sendOnce(send: Send, account: Account | undefined): Promise<Answer> {
    const record = join(this.folder, hash("sha256", send.key));
    const known = readIfThere(record);
    if (known) return { status: 200, body: { id: known.toString() } };
    if (!account) return { status: 503, body: { problem: "the bridge is not connected to Zalo" } };
    try {
      const sent = await account.sendMessage(this.content(send), send.chat, ThreadType.Group);
      const id = (sent.message ?? sent.attachment[0])?.msgId.toString();
      if (!id) throw new Error("Zalo gave no message id");
      writeDurably(record, id);
      // Quayside may have stopped waiting for the answer.
      this.spool.add({ event: { type: "receipt", key: send.key, id, state: "sent" } });
      return { status: 200, body: { id } };
    } catch (error) {
      return { status: statusOf(error), body: { problem: describe(error) } };
    }
  }

  private content(send: Send): MessageContent {
    if ("text" in send) return { msg: send.text, quote: this.quotables.get(send.quote ?? "") };
    const data = Buffer.from(send.photo, "base64");
    const { width, height } = imageSize(data);
    const metadata = { totalSize: data.length, width, height };
    return { msg: "", attachments: [{ data, filename: "photo.jpg", metadata }] };
  }

  private forgetOldKeys(): void {
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      if (Date.now() - statSync(path).mtimeMs > keptMs) rmSync(path);
    }
  }
}

/** 422 is a refusal by Zalo, 503 a send that never left, and 502 one that may have arrived. */
function statusOf(error: unknown): number {
  if (error instanceof ZaloApiError) return error.code === null ? 502 : 422;
  const cause = error instanceof Error ? error.cause : undefined;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  return neverConnected.includes(code) ? 503 : 502;
}
