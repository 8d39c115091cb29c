import { GroupEventType, type Message, type SendMessageQuote, ThreadType } from "zca-js";
import { readIfThere, writeDurably } from "./disk.ts";
import type { Spool } from "./spool.ts";
import { translate } from "./translate.ts";
import { describe } from "./trouble.ts";
import type { Account } from "./zalo.ts";

const quotablesMax = 1000;
const markEveryMs = 10_000;
// A connection can be dead for a while before it is seen to be.
const lookBackMs = 10 * 60_000;

/** Spools what happens in the account's groups. Its private chats go nowhere. */
export class Inbound {
  /** The latest messages by id. zca-js needs the whole of one to quote it. */
  readonly quotables = new Map<string, SendMessageQuote>();
  private readonly titled = new Set<string>();
  private readonly spool: Spool;
  private readonly markPath: string;

  /** The file at `markPath` holds the time at which the bridge was last listening. */
  constructor(spool: Spool, markPath: string) {
    this.spool = spool;
    this.markPath = markPath;
  }

  follow(account: Account): void {
    account.listener.on("message", (message) => this.take(account, message));
    account.listener.on("undo", ({ isGroup, threadId: chat, data }) => {
      const id = String(data.content.globalMsgId);
      if (isGroup) this.spool.add({ event: { type: "recall", chat, id } });
    });
    account.listener.on("group_event", (event) => {
      if (event.type === GroupEventType.UPDATE) this.setTitle(event.threadId, event.data.groupName);
    });
    this.coverGap(account);
  }

  private coverGap(account: Account): void {
    const mark = readIfThere(this.markPath);
    const from = mark ? Number(mark.toString()) : undefined;
    const markNow = () => writeDurably(this.markPath, String(Date.now()));
    let marking: NodeJS.Timeout | undefined;
    account.listener.on("connected", () => {
      const cause = "the bridge was not connected to Zalo";
      if (from) this.spool.add({ event: { type: "gap", from, to: Date.now(), cause } });
      markNow();
      marking = setInterval(markNow, markEveryMs);
    });
    account.listener.on("closed", () => clearInterval(marking));
    if (!from) return;
    // Zalo's answer cannot be read before it has sent the key.
    account.listener.on("cipher_key", () => account.listener.requestOldMessages(ThreadType.Group));
    account.listener.on("old_messages", (messages) => {
      const sentAt = (message: Message) => Number(message.data.ts);
      const missed = messages.filter((message) => sentAt(message) >= from - lookBackMs);
      missed.sort((a, b) => sentAt(a) - sentAt(b));
      for (const message of missed) this.take(account, message);
    });
  }

  private take(account: Account, message: Message): void {
    if (message.type !== ThreadType.Group) return;
    const entry = translate(message);
    if (!entry) return;
    this.spool.add(entry);
    if ("file" in entry) this.keepQuotable(message.data);
    if (!this.titled.has(message.threadId)) void this.askForTitle(account, message.threadId);
  }

  private keepQuotable(message: SendMessageQuote): void {
    this.quotables.set(message.msgId, message);
    const [oldest] = this.quotables.keys();
    if (oldest && this.quotables.size > quotablesMax) this.quotables.delete(oldest);
  }

  private async askForTitle(account: Account, chat: string): Promise<void> {
    this.titled.add(chat);
    try {
      const group = (await account.getGroupInfo(chat)).gridInfoMap[chat];
      if (group) this.setTitle(chat, group.name);
    } catch (error) {
      this.titled.delete(chat);
      console.error(`A group's title is not known: ${describe(error)}`);
    }
  }

  private setTitle(chat: string, title: string): void {
    this.spool.add({ event: { type: "chat", chat, chat_title: title } });
  }
}
