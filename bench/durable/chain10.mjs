// Ten steps in sequence, each durable before the next starts.
//   scripts/bench chain10 [--side quayside|restate|workers|dbos] [--seconds 10] [--levels 1,16,64,256]
import { parseArgs } from 'node:util';
import { measure, round } from './loop.mjs';
import { commitsOfOne, startQuayside, workSteps } from './quayside.mjs';
import { perform, runSides } from './stage.mjs';

const { values: options } = parseArgs({
  options: {
    side: { type: 'string' },
    seconds: { type: 'string', default: '10' },
    levels: { type: 'string', default: '1,16,64,256' },
  },
});
const plan = { seconds: Number(options.seconds), levels: options.levels.split(',').map(Number) };

async function measureQuayside(stage, executor) {
  const server = await startQuayside(stage, executor);
  await server.deploy('chain10');
  if (executor === 'worker') workSteps(server.call);
  const runOne = server.runner('chain10', 10);
  const commits_of_one = await commitsOfOne(server.database, runOne);
  return { ...(await measure(runOne, plan)), commits_of_one, peak_memory_mb: server.peakMemoryMb() };
}

const sides = {
  quayside: (stage) => measureQuayside(stage, 'code'),
  restate: async (stage) => measure(await (await import('./restate.mjs')).startRestate(stage), plan),
  workers: (stage) => measureQuayside(stage, 'worker'),
  dbos: async (stage) => measure(await (await import('./dbos.mjs')).startDbos(stage), plan),
};

function compare({ quayside, restate, workers, dbos }) {
  return {
    throughput_over_restate: round(quayside.best.per_s / restate.best.per_s),
    p50_over_restate: quayside.single && round(quayside.single.p50_ms / restate.single.p50_ms),
    commits_of_one: quayside.commits_of_one,
    workers_over_dbos: round(workers.best.per_s / dbos.best.per_s),
    sides: { quayside, restate, workers, dbos },
  };
}

await perform(options.side ? sides[options.side] : () => compare(runSides(Object.keys(sides))));
