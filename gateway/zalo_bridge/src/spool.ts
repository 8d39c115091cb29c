import * as fs from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { makePrivateFolder, writeDurably } from "./disk.ts";
import type { Download } from "./media.ts";
import type { Event, MessageEvent, Post } from "./protocol.ts";
import { backOff, describe } from "./trouble.ts";

/** An event, or a message whose file has yet to be fetched. */
export type Entry =
  { event: Event } | { event: MessageEvent; file: { url: string; name?: string } };

// An event in flight holds its whole file in memory.
const posts = pLimit(4);

/**
 * Keeps each event on disk until Quayside has acknowledged it, and hands them over in order within
 * a chat. Files are fetched at once, even while Quayside is away, since their addresses expire.
 *
 * A crash can repeat an event, which Quayside knows by its id.
 */
export class Spool {
  private next = 0;
  private readonly lastOfChat = new Map<string, Promise<void>>();
  private readonly folder: string;
  private readonly download: Download;
  private readonly post: Post;

  constructor(folder: string, download: Download, post: Post) {
    this.folder = folder;
    this.download = download;
    this.post = post;
    for (const name of fs.readdirSync(makePrivateFolder(folder)).sort()) {
      const path = join(folder, name);
      if (name.endsWith(".json")) {
        this.next = parseInt(name) + 1;
        this.forward(path, read(path));
      } else {
        fs.rmSync(path);
      }
    }
  }

  /** The entry is on disk when this returns. */
  add(entry: Entry): void {
    const path = join(this.folder, `${String(this.next++).padStart(12, "0")}.json`);
    writeDurably(path, JSON.stringify(entry));
    this.forward(path, entry);
  }

  private forward(path: string, entry: Entry): void {
    const chat = "chat" in entry.event ? entry.event.chat : "";
    const ready = Promise.all([this.lastOfChat.get(chat), this.fetchFile(path, entry)]);
    const handedOver = ready.then(() => this.handOver(path));
    this.lastOfChat.set(chat, handedOver);
  }

  private async fetchFile(path: string, entry: Entry): Promise<void> {
    if (!("file" in entry)) return;
    const content = await this.download(entry.file.url).then(
      (bytes) => ({ data: bytes.toString("base64") }),
      (error: unknown) => ({ lost: describe(error) }),
    );
    const event = { ...entry.event, files: [{ name: entry.file.name, ...content }] };
    writeDurably(path, JSON.stringify({ event } satisfies Entry));
  }

  private async handOver(path: string): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        await posts(() => this.post(read(path).event));
        break;
      } catch (error) {
        console.error(`An event stays in the spool: ${describe(error)}`);
      }
      await backOff(tries);
    }
    fs.rmSync(path);
  }
}

function read(path: string): Entry {
  return JSON.parse(fs.readFileSync(path, "utf8")) as Entry;
}
