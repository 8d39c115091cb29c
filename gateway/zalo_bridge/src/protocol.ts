// The signed HTTP channel: see docs/channels/http.md.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";

export interface MessageEvent {
  type: "message";
  chat: string;
  id: string;
  sender: string;
  sender_name: string;
  sent_at: number;
  text: string;
  quoted?: string;
  album?: { id: string; index?: number; count?: number };
  files?: ({ name?: string } & ({ data: string } | { lost: string }))[];
}

export interface Status {
  state: "ok" | "down" | "login";
  problem?: string;
  qr?: string;
}

export type Event =
  | MessageEvent
  | ({ type: "status" } & Status)
  | { type: "recall"; chat: string; id: string }
  | { type: "chat"; chat: string; chat_title: string }
  | { type: "gap"; from: number; to: number; cause: string }
  | { type: "receipt"; key: string; id: string; state: "sent" }
  // Quayside lists an event of any other type as not understood.
  | { type: `zalo.${string}`; chat: string; id: string };

const addressed = z.object({ type: z.literal("send"), key: z.string(), chat: z.string().min(1) });
export const command = z.union([
  z.object({ type: z.literal("login") }),
  addressed.extend({ text: z.string().min(1).max(2000), quote: z.string().optional() }),
  addressed.extend({ photo: z.base64() }),
]);
export type Command = z.infer<typeof command>;
export type Send = Extract<Command, { type: "send" }>;

/** An HTTP answer to a command. */
export interface Answer {
  status: number;
  body: { id?: string; problem?: string };
}

const skewMaxSeconds = 300;

function sign(secret: string, timestamp: string, body: string | Buffer): string {
  const mac = createHmac("sha256", secret).update(`${timestamp}.`).update(body);
  return `sha256=${mac.digest("hex")}`;
}

export function isSigned(secret: string, headers: IncomingHttpHeaders, body: Buffer): boolean {
  const timestamp = String(headers["x-quayside-timestamp"]);
  const given = Buffer.from(String(headers["x-quayside-signature"]));
  const expected = Buffer.from(sign(secret, timestamp, body));
  return (
    Math.abs(Date.now() / 1000 - Number(timestamp)) <= skewMaxSeconds &&
    given.length === expected.length &&
    timingSafeEqual(given, expected)
  );
}

/** Rejects unless Quayside has stored the event. */
export type Post = (event: Event) => Promise<void>;

export function poster(webhookUrl: string, secret: string): Post {
  return async (event) => {
    const body = JSON.stringify(event);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const response = await fetch(webhookUrl, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "X-Quayside-Timestamp": timestamp,
        "X-Quayside-Signature": sign(secret, timestamp, body),
      },
      body,
      redirect: "error",
      signal: AbortSignal.timeout(120_000),
    });
    await response.arrayBuffer();
    if (response.status !== 200) throw new Error(`Quayside answered ${response.status}`);
  };
}
