import { Zalo } from "zca-js";
import { runBridge } from "./bridge.ts";

// The update check would call a package registry, and the library's log can hold cookies.
await runBridge(new Zalo({ checkUpdate: false, logging: false }));
