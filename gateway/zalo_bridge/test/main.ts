// Runs the bridge on a double of zca-js, whose Zalo is tests/channels/doubles/zalo_personal.py.
// Messages and errors are made by the library's own classes; its network code never runs.
import { EventEmitter } from "node:events";
import * as zca from "zca-js";
import { runBridge } from "../src/bridge.ts";
import type { Account } from "../src/zalo.ts";

type Frame =
  | { message: zca.TGroupMessage }
  | { direct: zca.TMessage }
  | { undo: zca.TUndo }
  | { update: zca.TGroupEvent }
  | { close: zca.CloseReason };

const ownId = "5000000000000000001";

/** Fails in the ways that the library's requests do. */
async function call<T>(name: string, body: object): Promise<T> {
  const response = await fetch(`${String(process.argv[2])}/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new zca.ZaloApiError(`Request failed with status ${response.status}`);
  const answer = (await response.json()) as { error_code: number; error_message: string; data: T };
  if (answer.error_code !== 0) throw new zca.ZaloApiError(answer.error_message, answer.error_code);
  return answer.data;
}

function makeListener(): Account["listener"] {
  // The library exports neither its listener class nor the map of its events.
  const events = new EventEmitter() as unknown as Pick<zca.API["listener"], "on" | "emit">;

  function emit(frame: Frame): void {
    if ("message" in frame) events.emit("message", new zca.GroupMessage(ownId, frame.message));
    if ("direct" in frame) events.emit("message", new zca.UserMessage(ownId, frame.direct));
    if ("undo" in frame) events.emit("undo", new zca.Undo(ownId, frame.undo, true));
    if ("update" in frame) {
      const type = zca.GroupEventType.UPDATE;
      events.emit("group_event", zca.initializeGroupEvent(ownId, frame.update, type, "update"));
    }
  }

  async function listen(): Promise<zca.CloseReason> {
    await call("connect", {});
    events.emit("connected");
    events.emit("cipher_key", "made-up");
    for (;;) {
      for (const frame of await call<Frame[]>("frames", {})) {
        if ("close" in frame) return frame.close;
        emit(frame);
      }
    }
  }

  function start(): void {
    void listen()
      .catch(() => zca.CloseReason.AbnormalClosure)
      .then((code) => events.emit("closed", code, ""));
  }

  function requestOldMessages(type: zca.ThreadType): void {
    void call<zca.TGroupMessage[]>("old", { type }).then((old) => {
      const messages = old.map((data) => new zca.GroupMessage(ownId, data));
      events.emit("old_messages", messages, type);
    });
  }

  return Object.assign(events, { start, requestOldMessages });
}

async function login(credentials: zca.Credentials): Promise<Account> {
  await call("login", credentials);
  return {
    listener: makeListener(),
    getGroupInfo: (group) => call("group", { group }),
    sendMessage: (content, thread, type) => call("send", { content, thread, type }),
  };
}

async function loginQR(_: unknown, callback?: zca.LoginQRCallback): Promise<Account> {
  const steps = zca.LoginQRCallbackEventType;
  const image = await call<string>("qr", {});
  const credentials = await new Promise<zca.Credentials>((resolve, reject) => {
    const unused = () => Promise.reject(new Error("the double has no such action"));
    const abort = () => reject(new zca.ZaloApiLoginQRAborted());
    const actions = { abort, retry: unused, saveToFile: unused };
    const options = { enabledCheckOCR: false, enabledMultiLayer: false };
    const data = { image, options, code: "made-up", token: "made-up" };
    callback?.({ type: steps.QRCodeGenerated, data, actions });
    call<{ cookie: []; imei: string; userAgent: string } | null>("scan", {}).then((scanned) => {
      if (!scanned) return callback?.({ type: steps.QRCodeExpired, data: null, actions });
      callback?.({ type: steps.GotLoginInfo, data: scanned, actions: null });
      resolve(scanned);
    }, reject);
  });
  return login(credentials);
}

await runBridge({ login, loginQR });
