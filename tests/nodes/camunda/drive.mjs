// Camunda's official client against a running Quayside. Its settings come from the environment, and
// its argument is the BPMN file that test_camunda_client.py builds.
import assert from 'node:assert/strict';
import { createCamundaClient } from '@camunda8/orchestration-cluster-api';

const camunda = createCamundaClient();
assert.equal(camunda.getConfig().validation.res, 'strict');

const [shipment] = (await camunda.deployResourcesFromFiles([process.argv[2]])).processes;
assert.equal(shipment.processDefinitionId, 'shipment');

const start = (variables, more) =>
  camunda.createProcessInstance({ processDefinitionKey: shipment.processDefinitionKey, variables, ...more });
const run = async (variables) => (await start(variables, { awaitCompletion: true, requestTimeout: 90_000 })).variables;
const release = (key) =>
  camunda.publishMessage({ name: 'released', correlationKey: key, timeToLive: 600_000, variables: { released: true } });
const status = (expected) => (error) => error.status === expected;

const retriesSeen = [];
const scale = camunda.createJobWorker({
  jobType: 'weigh',
  maxParallelJobs: 5,
  jobTimeoutMs: 600_000,
  jobHandler(job) {
    const { key, repaired } = job.variables;
    if (key === 'heavy') return job.error({ errorCode: 'HEAVY', variables: { refused: true } });
    if (key === 'broken' && !repaired) return job.fail({ errorMessage: 'The scale is off.', retries: 0 });
    if (key === 'flaky' && retriesSeen.push(job.retries) < 3) throw new Error('Try again.');
    return job.complete({ gross: 30480 });
  },
});

// A job, then a message.
await release('plain');
assert.deepEqual(await run({ key: 'plain' }), { key: 'plain', gross: 30480, released: true });

// A handler that throws spends a retry.
await release('flaky');
assert.equal((await run({ key: 'flaky' })).gross, 30480);
assert.deepEqual(retriesSeen, [3, 2, 1]);

// A business error takes its boundary event.
assert.deepEqual(await run({ key: 'heavy' }), { key: 'heavy', refused: true });

// An incident is found, repaired and resolved.
await release('broken');
const broken = run({ key: 'broken' });
const found = await camunda.searchIncidents({ filter: { state: 'ACTIVE' } }, { consistency: { waitUpToMs: 90_000, pollIntervalMs: 50 } });
const [{ incidentKey, jobKey, elementInstanceKey, errorMessage }] = found.items;
assert.equal(errorMessage, 'The scale is off.');
await assert.rejects(camunda.resolveIncident({ incidentKey }), status(409));
await camunda.createElementInstanceVariables({ elementInstanceKey, variables: { repaired: true } });
await camunda.updateJob({ jobKey, changeset: { retries: 1 } });
await camunda.resolveIncident({ incidentKey });
assert.equal((await broken).gross, 30480);

// Cancelling, once.
const { processInstanceKey } = await start({ key: 'unwanted' });
await camunda.cancelProcessInstance({ processInstanceKey });
await assert.rejects(camunda.cancelProcessInstance({ processInstanceKey }), status(404));
scale.stop();

// A signal starts a process, whose job is taken and completed by hand.
await camunda.broadcastSignal({ signalName: 'storm', variables: { force: 9 } });
const { jobs } = await camunda.activateJobs({ type: 'lash', timeout: 600_000, maxJobsToActivate: 1, requestTimeout: 90_000 });
assert.deepEqual(jobs[0].variables, { force: 9 });
await camunda.completeJob({ jobKey: jobs[0].jobKey });
await assert.rejects(camunda.completeJob({ jobKey: jobs[0].jobKey }), status(404));
