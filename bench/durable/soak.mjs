// A long run of chain10, and then more starts than the server can take.
//   scripts/bench soak [--instances 2000000] [--overload-seconds 15]
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { expectSteps, phase, round } from './loop.mjs';
import { startOf, startQuayside } from './quayside.mjs';
import { perform } from './stage.mjs';

const { values: options } = parseArgs({
  options: {
    instances: { type: 'string', default: '2000000' },
    'overload-seconds': { type: 'string', default: '15' },
  },
});
const CONCURRENCY = 256;
const CONNECTIONS_MAX = 4000;
const OVERLOADS = 3;

// Starts instances on bare sockets. At three times the server's capacity node:http would take a
// whole core, and the run would measure the driver.
class Starter {
  #idle = [];
  #count = 0;

  constructor({ port, authorization }) {
    const body = JSON.stringify(startOf('chain10'));
    this.port = port;
    this.request = Buffer.from(
      `POST /v2/process-instances HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: ${authorization}\r\n` +
        `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
  }

  get isIdle() {
    return this.#idle.length === this.#count;
  }

  get hasRoom() {
    return this.#idle.length > 0 || this.#count < CONNECTIONS_MAX;
  }

  // True once the instance has ended, and false if the server was too busy to start it.
  run() {
    const socket = this.#idle.pop() ?? this.#connect();
    socket.write(this.request);
    return new Promise((resolve) => (socket.settle = resolve));
  }

  #connect() {
    this.#count++;
    const socket = connect({ host: '127.0.0.1', port: this.port, noDelay: true }).setEncoding('latin1');
    let reply = '';
    return socket.on('data', (chunk) => {
      reply += chunk;
      const bodyAt = reply.indexOf('\r\n\r\n') + 4;
      if (bodyAt < 4 || reply.length < bodyAt + Number(/Content-Length: (\d+)/.exec(reply)[1])) return;
      const refused = reply.startsWith('HTTP/1.1 503');
      if (!refused) expectSteps(10, JSON.parse(reply.slice(bodyAt)).variables?.steps ?? reply);
      reply = '';
      this.#idle.push(socket);
      socket.settle(!refused);
    });
  }
}

// Gives the moment at which each instance ended, in seconds from the start.
async function closedLoop(starter, instances) {
  const ends = new Float64Array(instances);
  const start = performance.now();
  let [started, ended] = [0, 0];
  const report = setInterval(() => console.error(`${ended} instances`), 30_000);
  const client = async () => {
    while (started++ < instances) {
      if (!(await starter.run())) throw new Error('a start was refused below capacity');
      ends[ended++] = (performance.now() - start) / 1000;
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, client));
  clearInterval(report);
  return ends;
}

// Offers `perSecond` starts whatever the answers, and never repeats a refused one.
async function openLoop(starter, perSecond, seconds) {
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let [due, offered, completed, refused] = [0, 0, 0, 0];
  const count = (hasEnded) => (hasEnded ? completed++ : refused++);
  while (elapsed() < seconds) {
    for (const until = elapsed() * perSecond; due < until; due++) {
      if (!starter.hasRoom) continue;
      offered++;
      starter.run().then(count);
    }
    await sleep(5);
  }
  const rate = (total) => round(total / elapsed());
  const rates = { offered_per_s: rate(offered), completed_per_s: rate(completed), refused_per_s: rate(refused) };
  while (!starter.isIdle) await sleep(5);
  return rates;
}

// A shared machine's speed wanders from minute to minute, so capacity is taken anew before each overload.
async function overload(starter, seconds) {
  const { per_s } = await phase(() => starter.run(), CONCURRENCY, seconds);
  return { capacity_per_s: per_s, ...(await openLoop(starter, 3 * per_s, seconds)) };
}

await perform(async (stage) => {
  const server = await startQuayside(stage);
  await server.deploy('chain10');
  const starter = new Starter(server);
  const stored = () => Number(server.database.query('SELECT pg_database_size(current_database())'));
  const storedBefore = stored();

  const ends = await closedLoop(starter, Number(options.instances));
  const bytes_per_instance = Math.round((stored() - storedBefore) / ends.length);
  const seconds = ends.at(-1);
  const window = Math.min(60, seconds / 2);
  const rateFrom = (from) => round(ends.filter((at) => at > from && at <= from + window).length / window);
  const windows = Array.from({ length: Math.floor(seconds / window) }, (_, i) => rateFrom(i * window));
  const [first, last] = [windows[0], rateFrom(seconds - window)];
  const peak = Math.max(...windows, last);
  const peak_memory_mb = server.peakMemoryMb();

  const overloads = [];
  while (overloads.length < OVERLOADS) overloads.push(await overload(starter, Number(options['overload-seconds'])));
  const mean = (name) => overloads.reduce((sum, one) => sum + one[name], 0) / OVERLOADS;
  return {
    last_over_first: round(last / first),
    overloaded_over_capacity: round(mean('completed_per_s') / mean('capacity_per_s')),
    overloaded_over_peak: round(mean('completed_per_s') / peak),
    peak_memory_mb,
    bytes_per_instance,
    instances: ends.length,
    seconds: round(seconds),
    window_s: round(window),
    first_per_s: first,
    last_per_s: last,
    windows_per_s: windows,
    overloads,
    overloaded_memory_mb: server.peakMemoryMb(),
  };
});
