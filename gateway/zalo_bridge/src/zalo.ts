// The part of zca-js that the bridge uses.
import type { API, Zalo } from "zca-js";

export interface Account extends Pick<API, "sendMessage" | "getGroupInfo"> {
  listener: Pick<API["listener"], "on" | "start" | "requestOldMessages">;
}

export interface ZaloLogin {
  login(...how: Parameters<Zalo["login"]>): Promise<Account>;
  loginQR(...how: Parameters<Zalo["loginQR"]>): Promise<Account>;
}
