// The same BPMN files on Flowable and on Quayside.
//   scripts/bench flowable [--side quayside|flowable] [--seconds 6] [--levels 16,64,256] [--models chain10,fork,approval]
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { fastest, measure, round } from './loop.mjs';
import { startQuayside } from './quayside.mjs';
import { perform, root, runSides } from './stage.mjs';

const { values: options } = parseArgs({
  options: {
    side: { type: 'string' },
    seconds: { type: 'string', default: '6' },
    levels: { type: 'string', default: '16,64,256' },
    models: { type: 'string', default: 'chain10,fork,approval' },
  },
});
const plan = { seconds: Number(options.seconds), levels: options.levels.split(',').map(Number) };
const models = options.models.split(',');

// The branches of the fork all read one count, so together they add 1.
const STEPS_AT_END = { chain10: 10, fork: 3, approval: 2 };

// Lists the open tasks, completes them all, and looks again; as the clerk in FlowableBench.java does.
async function approveAll(call, signal) {
  while (!signal.aborted) {
    const { items } = await call('GET', '/api/v1/tasks?state=open&limit=200');
    await Promise.all(items.map((task) => call('POST', `/api/v1/tasks/${task.id}/complete`, {})));
    if (items.length === 0) await sleep(2);
  }
}

async function measureQuayside(stage) {
  const server = await startQuayside(stage);
  const results = {};
  for (const model of models) {
    await server.deploy(model);
    const clerk = new AbortController();
    if (model === 'approval') approveAll(server.call, clerk.signal);
    results[model] = await measure(server.runner(model, STEPS_AT_END[model]), plan);
    clerk.abort();
  }
  return results;
}

async function measureFlowable(stage) {
  const { port } = await stage.startPostgres();
  const words = [
    '-Xms2g',
    '-XX:+UseParallelGC',
    '-Dorg.slf4j.simpleLogger.defaultLogLevel=error',
    ...['-cp', join(root, 'build/flowable/*'), join(import.meta.dirname, 'flowable/FlowableBench.java')],
    ...[`jdbc:postgresql://127.0.0.1:${port}/postgres`, join(import.meta.dirname, 'models')],
    ...[options.models, options.levels, options.seconds],
  ];
  const levelsByModel = await json(stage.start('java', words, { stdio: ['ignore', 'pipe', 2] }).stdout);
  return Object.fromEntries(models.map((model) => [model, { best: fastest(levelsByModel[model]), levels: levelsByModel[model] }]));
}

function compare({ quayside, flowable }) {
  const ratio = (model) => [model, round(quayside[model].best.per_s / flowable[model].best.per_s)];
  return { throughput_over_flowable: Object.fromEntries(models.map(ratio)), sides: { quayside, flowable } };
}

const sides = { quayside: measureQuayside, flowable: measureFlowable };
await perform(options.side ? sides[options.side] : () => compare(runSides(Object.keys(sides))));
