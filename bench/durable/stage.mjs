// Starts the programs that a benchmark needs, and leaves neither them nor their data behind.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const root = join(import.meta.dirname, '../..');

const POSTGRES_PORT = 25431;

const output = (program, ...words) => execFileSync(program, words.map(String), { encoding: 'utf8' }).trim();

export async function whenReady(name, look) {
  for (let tries = 0; ; tries++) {
    try {
      return await look();
    } catch (cause) {
      if (tries === 600) throw new Error(`${name} did not start`, { cause });
      await sleep(100);
    }
  }
}

class Stage {
  // TMPDIR must be on a real disk, or fsync costs nothing.
  folder = mkdtempSync(join(tmpdir(), 'quayside-bench-'));
  #stops = [];

  start(program, words, { signal = 'SIGKILL', ...options } = {}) {
    const child = spawn(program, words, { cwd: this.folder, stdio: ['ignore', 2, 2], ...options });
    const exited = once(child, 'exit');
    this.#stops.push(() => (child.kill(signal), exited));
    return child;
  }

  // A new cluster, reached over TCP, with the same settings for every engine.
  async startPostgres() {
    const programs = `/usr/lib/postgresql/${Math.max(...readdirSync('/usr/lib/postgresql'))}/bin`;
    const data = join(this.folder, 'postgres');
    const user = { uid: Number(output('id', '-u', 'postgres')), gid: Number(output('id', '-g', 'postgres')), cwd: '/' };
    chmodSync(this.folder, 0o755);
    mkdirSync(data);
    chownSync(data, user.uid, user.gid);
    execFileSync(`${programs}/initdb`, ['-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C.UTF-8'], user);
    const settings = [
      'listen_addresses=127.0.0.1',
      `port=${POSTGRES_PORT}`,
      'unix_socket_directories=',
      'shared_buffers=2GB',
      'max_wal_size=8GB',
      'fsync=on',
      'synchronous_commit=on',
      'log_min_messages=panic',
    ];
    this.start(`${programs}/postgres`, ['-D', data, ...settings.flatMap((one) => ['-c', one])], { ...user, signal: 'SIGQUIT' });
    const url = `postgresql://postgres@127.0.0.1:${POSTGRES_PORT}/postgres`;
    await whenReady('PostgreSQL', () => output(`${programs}/pg_isready`, '-d', url));
    return { url, port: POSTGRES_PORT, query: (sql) => output(`${programs}/psql`, '-XqAt', '-d', url, '-c', sql) };
  }

  async clear() {
    while (this.#stops.length) await this.#stops.pop()();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

// Prints what `work` gives, as JSON, and ends the process.
export async function perform(work) {
  const stage = new Stage();
  const failed = new Promise((_, reject) => {
    for (const event of ['SIGINT', 'SIGTERM', 'uncaughtException']) process.on(event, reject);
  });
  const [outcome] = await Promise.allSettled([Promise.race([Promise.try(work, stage), failed])]);
  await stage.clear();
  if (outcome.status === 'rejected') console.error(outcome.reason);
  else console.log(JSON.stringify(outcome.value));
  process.exit(outcome.status === 'rejected' ? 1 : 0);
}

// Runs this script again for each side, so that none inherits another's heap or servers.
export function runSides(sides) {
  const run = (side) => {
    console.error(`==> ${side}`);
    const words = [...process.argv.slice(1), '--side', side];
    return JSON.parse(execFileSync(process.execPath, words, { stdio: ['ignore', 'pipe', 'inherit'] }));
  };
  return Object.fromEntries(sides.map((side) => [side, run(side)]));
}
