import { EventEmitter } from "node:events";
import { CloseReason, type Credentials, LoginQRCallbackEventType, ZaloApiError } from "zca-js";
import type { Status } from "./protocol.ts";
import type { SavedLogin } from "./saved_login.ts";
import { backOff, describe } from "./trouble.ts";
import type { Account, ZaloLogin } from "./zalo.ts";

// zca-js reports a dead cookie and a passing fault of Zalo's with the same error.
const refusalsMax = 4;
// A connection that ends sooner than this counts as a failure to connect.
const steadyMs = 60_000;

interface SessionEvents {
  status: [];
  /** Comes before the account's listener starts, so that no message is missed. */
  account: [Account];
}

/**
 * Stays connected to Zalo. Once Zalo has ended the login, it does nothing until a person asks for a
 * QR code: an account that keeps forcing its way back in risks a ban.
 */
export class Session extends EventEmitter<SessionEvents> {
  status: Status = { state: "down", problem: "connecting to Zalo" };
  /** There only while connected. */
  account?: Account;
  private scanning = false;
  private readonly zalo: ZaloLogin;
  private readonly saved: SavedLogin;

  constructor(zalo: ZaloLogin, saved: SavedLogin) {
    super();
    this.zalo = zalo;
    this.saved = saved;
  }

  start(): void {
    const credentials = this.saved.load();
    if (credentials) void this.stayConnected(credentials);
    else this.report({ state: "login", problem: "no Zalo account is logged in" });
  }

  /** Puts a QR code in the status, unless an account is logged in or a code is showing. */
  async logIn(): Promise<void> {
    if (this.status.state !== "login" || this.scanning) return;
    this.scanning = true;
    try {
      const { credentials, account } = await this.awaitScan();
      this.saved.save(credentials);
      this.report({ state: "down", problem: "connecting to Zalo" });
      void this.stayConnected(credentials, account);
    } catch (error) {
      this.report({ state: "login", problem: `the QR login did not finish: ${describe(error)}` });
    }
    this.scanning = false;
  }

  private async awaitScan() {
    let credentials: Credentials | undefined;
    const account = await this.zalo.loginQR({}, (step) => {
      switch (step.type) {
        case LoginQRCallbackEventType.QRCodeGenerated:
          this.report({ state: "login", problem: "scan the QR code in Zalo", qr: step.data.image });
          break;
        case LoginQRCallbackEventType.QRCodeExpired:
        case LoginQRCallbackEventType.QRCodeDeclined:
          step.actions.abort();
          break;
        case LoginQRCallbackEventType.GotLoginInfo:
          credentials = step.data;
      }
    });
    if (!credentials) throw new Error("zca-js gave no cookies");
    return { credentials, account };
  }

  private async stayConnected(credentials: Credentials, loggedIn?: Account): Promise<void> {
    for (let failures = 0, refusals = 0; refusals < refusalsMax; loggedIn = undefined) {
      const begun = Date.now();
      try {
        const code = await this.listen(loggedIn ?? (await this.zalo.login(credentials)));
        if (code === CloseReason.KickConnection || code === CloseReason.DuplicateConnection) {
          this.saved.forget();
          this.report({ state: "login", problem: "the account was opened somewhere else" });
          return;
        }
        refusals = 0;
        this.report({ state: "down", problem: `Zalo closed the connection with code ${code}` });
      } catch (error) {
        if (error instanceof ZaloApiError) refusals++;
        this.report({ state: "down", problem: describe(error) });
      }
      failures = Date.now() - begun > steadyMs ? 1 : failures + 1;
      await backOff(failures);
    }
    this.report({ state: "login", problem: "Zalo refuses the saved login" });
  }

  /** Gives the code with which the connection ends. */
  private listen(account: Account): Promise<CloseReason> {
    return new Promise((resolve) => {
      this.emit("account", account);
      account.listener.on("error", (error) => console.error(`Zalo: ${describe(error)}`));
      account.listener.on("connected", () => {
        this.account = account;
        this.report({ state: "ok" });
      });
      account.listener.on("closed", (code) => {
        this.account = undefined;
        resolve(code);
      });
      account.listener.start();
    });
  }

  private report(status: Status): void {
    this.status = status;
    this.emit("status");
  }
}
