import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** One pixel. */
const QR =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** The far end of a signed HTTP channel, in place of the Zalo bridge. */
export class Bridge {
  /** The texts that Quayside asked it to send. */
  readonly sent: string[] = [];
  /** A 500 leaves Quayside not knowing whether a send arrived. */
  sendStatus = 200;
  channel = { webhook: "", secret: "" };

  private readonly server = createServer((request, response) => {
    void json(request).then(async (body) => {
      const { type, text } = body as { type: string; text: string };
      if (type === "send") this.sent.push(text);
      response.writeHead(type === "send" ? this.sendStatus : 202).end("{}");
      if (type === "login") await this.post({ type: "status", state: "login", qr: QR });
    });
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async post(event: object) {
    const [body, now] = [JSON.stringify(event), String(Math.floor(Date.now() / 1000))];
    const mac = createHmac("sha256", this.channel.secret).update(`${now}.${body}`).digest("hex");
    const headers = { "X-Quayside-Timestamp": now, "X-Quayside-Signature": `sha256=${mac}` };
    const response = await fetch(this.channel.webhook, { method: "POST", headers, body });
    if (!response.ok) throw new Error(await response.text());
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
