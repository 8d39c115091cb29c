import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const ROWS = [
  ["Booking", "Customer", "Type", "Quantity", "Ai đi"],
  ["SHEET1001", "Demo Customer", "40HC", 1, "Tùng"],
];

const ANSWERS: Record<string, object | undefined> = {
  "/token": { access_token: "token", expires_in: 3600 },
  "/v4/spreadsheets/plan": { sheets: [{ properties: { sheetId: 0, title: "Plan" } }] },
  "/v4/spreadsheets/plan/values:batchGet": { valueRanges: [{ values: ROWS }] },
};

/** Just enough of Google for the connectors' views to show a sheet. It refuses all else. */
export async function startOutside() {
  const server = createServer((request, response) => {
    const answer = ANSWERS[request.url?.split("?")[0] ?? ""];
    request.resume();
    response.writeHead(answer ? 200 : 401, { "Content-Type": "application/json" });
    response.end(JSON.stringify(answer ?? {}));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
