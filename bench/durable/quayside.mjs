// Quayside: the real server with the task `step`, driven over HTTP.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { client } from './http.mjs';
import { expectSteps } from './loop.mjs';
import { root } from './stage.mjs';

const PROGRAM = process.env.BENCH_SERVER ?? join(root, 'build/bench_server');

const STEPS = { required: ['steps'], properties: { steps: { type: 'integer' } } };

export const startOf = (process) => ({
  processDefinitionId: process,
  variables: { steps: 0 },
  awaitCompletion: true,
  requestTimeout: 60_000,
});

async function portOf(server) {
  for await (const line of createInterface(server.stdout)) {
    if (line.startsWith('Listening on')) return Number(line.split(':').at(-1));
  }
  throw new Error('Quayside did not start');
}

// `executor` is "code" for steps inside the server, or "worker".
export async function startQuayside(stage, executor = 'code') {
  const database = await stage.startPostgres();
  writeFileSync(join(stage.folder, 'settings.json'), JSON.stringify({ duties: ['workflows'] }));
  const words = ['--data', 'data', '--listen', '127.0.0.1:0', '--settings', 'settings.json', '--database-url', database.url];
  const server = stage.start(PROGRAM, words, { stdio: ['ignore', 'pipe', 2] });
  const port = await portOf(server);
  const authorization = `Bearer ${readFileSync(join(stage.folder, 'data/admin.token'), 'utf8').trim()}`;
  const call = client(port, { authorization });

  const catalog = await call('GET', '/api/v1/documents/catalog');
  catalog.roles.bench = { capabilities: [] };
  catalog.tasks.step = { executor, input: STEPS, output: STEPS };
  await call('PUT', '/api/v1/documents/catalog', catalog);

  return {
    database,
    port,
    authorization,
    call,
    deploy: (name) => call('POST', '/api/v1/deployments', readFileSync(join(import.meta.dirname, `models/${name}.bpmn`))),
    // Gives a function that runs one instance to its end.
    runner(process, steps) {
      const body = Buffer.from(JSON.stringify(startOf(process)));
      return async () => expectSteps(steps, (await call('POST', '/v2/process-instances', body)).variables.steps);
    },
    peakMemoryMb: () => Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1] / 1024),
  };
}

// Does every `step` as an outside worker would: a long poll, then a call for each job.
export async function workSteps(call) {
  const poll = { type: 'step', worker: 'bench', timeout: 60_000, maxJobsToActivate: 256 };
  for (;;) {
    const { jobs } = await call('POST', '/v2/jobs/activation', poll);
    for (const { jobKey, variables } of jobs) {
      call('POST', `/v2/jobs/${jobKey}/completion`, { variables: { steps: variables.steps + 1 } });
    }
  }
}

// The commit records in PostgreSQL's log while one instance runs alone. Reads write none, and the
// least of five runs leaves out whatever else the server wrote meanwhile.
export async function commitsOfOne(database, runOne) {
  database.query('CREATE EXTENSION pg_walinspect');
  const counts = [];
  while (counts.length < 5) {
    const from = database.query('SELECT pg_current_wal_flush_lsn()');
    await runOne();
    const records = `pg_get_wal_records_info('${from}', pg_current_wal_flush_lsn())`;
    counts.push(Number(database.query(`SELECT count(*) FROM ${records} WHERE record_type = 'COMMIT'`)));
  }
  return Math.min(...counts);
}
