// DBOS: the workflow starts in this process, with no queue, which is its fastest path.
import { DBOS } from '@dbos-inc/dbos-sdk';
import { expectSteps } from './loop.mjs';

const chain10 = DBOS.registerWorkflow(
  async () => {
    let steps = 0;
    for (let i = 0; i < 10; i++) steps = await DBOS.runStep(async () => steps + 1, { name: 'step' });
    return steps;
  },
  { name: 'chain10' },
);

// Gives a function that runs one instance to its end.
export async function startDbos(stage) {
  DBOS.setConfig({
    name: 'chain10',
    systemDatabaseUrl: (await stage.startPostgres()).url,
    systemDatabasePoolSize: 20,
    enableOTLP: false,
    tracingEnabled: false,
    logLevel: 'error',
  });
  await DBOS.launch();
  let serial = 0;
  return async () => expectSteps(10, await DBOS.withNextWorkflowID(`i${serial++}`, () => chain10()));
}
