import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import pLimit from "p-limit";
import { makePrivateFolder } from "./disk.ts";
import { endpoint } from "./endpoint.ts";
import { Inbound } from "./inbound.ts";
import { downloader } from "./media.ts";
import { Outbound } from "./outbound.ts";
import { type Post, poster } from "./protocol.ts";
import { SavedLogin } from "./saved_login.ts";
import { Session } from "./session.ts";
import { readSettings } from "./settings.ts";
import { Spool } from "./spool.ts";
import { describe } from "./trouble.ts";
import type { ZaloLogin } from "./zalo.ts";

const heartbeatMs = 30_000;

/** One report at a time, so that an old status cannot overtake a new one. */
function reportStatus(session: Session, post: Post): void {
  const inTurn = pLimit(1);
  const report = () => {
    if (inTurn.pendingCount > 1) return;
    inTurn(() => post({ type: "status", ...session.status })).catch((error: unknown) =>
      console.error(`The status was not reported: ${describe(error)}`),
    );
  };
  session.on("status", () => console.log(session.status.problem ?? "connected to Zalo"));
  session.on("status", report);
  setInterval(report, heartbeatMs);
}

export async function runBridge(zalo: ZaloLogin): Promise<void> {
  const settings = readSettings();
  const secret = settings.BRIDGE_SECRET;
  const server = endpoint(secret, async (command) => {
    if (command.type === "send") return outbound.send(command, session.account);
    void session.logIn();
    return { status: 202, body: {} };
  });
  // A second bridge fails here, before it touches the spool or displaces the first at Zalo.
  await once(server.listen(settings.BRIDGE_PORT, settings.BRIDGE_HOST), "listening");
  const { address, port } = server.address() as AddressInfo;
  console.log(`Listening on http://${address}:${port}`);

  const data = makePrivateFolder(settings.BRIDGE_DATA);
  const post = poster(settings.BRIDGE_WEBHOOK_URL, secret);
  const spool = new Spool(join(data, "spool"), downloader(settings.BRIDGE_MEDIA_HOSTS), post);
  const inbound = new Inbound(spool, join(data, "listening"));
  const outbound = new Outbound(join(data, "sent"), spool, inbound.quotables);
  const session = new Session(zalo, new SavedLogin(join(data, "login"), secret));
  session.on("account", (account) => inbound.follow(account));
  reportStatus(session, post);
  session.start();
}
