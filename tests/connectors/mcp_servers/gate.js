// A made-up terminal's MCP server, on the official SDK.
//
//   node gate.js stdio|http|http-old LOG
//
// Each booked slot is a line in LOG. Over HTTP it prints its address, which is on loopback.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";

import {
  createMcpHandler,
  fromJsonSchema,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const [mode, log] = process.argv.slice(2);
const TOKEN = "made-up-gate-token";

const said = (text) => ({ content: [{ type: "text", text }] });

function gate() {
  const server = new McpServer({ name: "gate", version: "1" });
  const inputSchema = fromJsonSchema({
    type: "object",
    properties: { port: { type: "string", "x-mcp-header": "Port" } },
  });
  const tool = (name, work) => server.registerTool(name, { inputSchema }, work);
  const book = ({ port }) => appendFileSync(log, `${port}\n`);
  tool("queue", ({ port }) => ({ ...said(`7 trucks at ${port}`), structuredContent: { trucks: 7 } }));
  tool("book_slot", (slot) => (book(slot), said("Booked")));
  tool("book_and_crash", (slot) => (book(slot), process.exit(1)));
  tool("fail", () => ({ ...said("The gate is shut"), isError: true }));
  tool("flood", () => said("x".repeat(3 << 20)));
  tool("environment", () => said(Object.keys(process.env).sort().join(" ")));
  return server;
}

// The older era over HTTP: a handshake, and a session that later requests must name.
function withSessions() {
  const sessions = new Map();
  return async (request) => {
    let transport = sessions.get(request.headers.get("mcp-session-id"));
    if (!transport) {
      transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
      });
      await gate().connect(transport);
    }
    return transport.handleRequest(request);
  };
}

function listen(answer) {
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = await buffer(incoming);
    if (headers.authorization !== `Bearer ${TOKEN}`) return outgoing.writeHead(401).end();
    const request = new Request(`http://${headers.host}${url}`, { method, headers, body });
    const response = await answer(request);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    Readable.from(response.body ?? []).pipe(outgoing);
  });
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
}

if (mode === "stdio") serveStdio(gate, { legacy: "reject" });
else listen(mode === "http" ? createMcpHandler(gate, { legacy: "reject" }).fetch : withSessions());
