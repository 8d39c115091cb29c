import { createServer, type IncomingMessage, type Server } from "node:http";
import { buffer } from "node:stream/consumers";
import { type Answer, type Command, command, isSigned } from "./protocol.ts";
import { describe } from "./trouble.ts";

const bodyBytesMax = 40_000_000;

function refuse(status: number, problem: string): Answer {
  return { status, body: { problem } };
}

function parse(body: Buffer): Command | undefined {
  try {
    return command.parse(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}

/** The channel's `send_url`: obeys only what is signed with the secret. */
export function endpoint(secret: string, obey: (command: Command) => Promise<Answer>): Server {
  async function answer(request: IncomingMessage): Promise<Answer> {
    if (!(Number(request.headers["content-length"]) <= bodyBytesMax)) {
      return refuse(413, "expected a Content-Length of at most 40 MB");
    }
    const body = await buffer(request);
    if (!isSigned(secret, request.headers, body)) {
      return refuse(401, "the signature is wrong, or the clocks differ by over 5 minutes");
    }
    const given = parse(body);
    return given ? obey(given) : refuse(400, "expected a send or a login");
  }

  return createServer((request, response) => {
    void answer(request)
      .catch((error: unknown) => refuse(500, describe(error)))
      .then(({ status, body }) => {
        // A send on a kept connection that has just been closed would count as unknown.
        response.writeHead(status, { "Content-Type": "application/json", Connection: "close" });
        response.end(JSON.stringify(body));
      });
  });
}
