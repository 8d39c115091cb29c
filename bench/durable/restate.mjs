// Restate: one keyed workflow for each instance, called through the HTTP ingress.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import http2 from 'node:http2';
import { join } from 'node:path';
import * as restate from '@restatedev/restate-sdk';
import { client } from './http.mjs';
import { expectSteps } from './loop.mjs';
import { whenReady } from './stage.mjs';

const [INGRESS_PORT, ADMIN_PORT, NODE_PORT] = [28432, 28433, 28434];

// One partition is faster on two cores than 2 or 24. Its log is synced by default.
const SETTINGS = `
base-dir = "restate"
disable-telemetry = true
listen-mode = "tcp"
bind-ip = "127.0.0.1"
bind-port = ${NODE_PORT}
advertised-host = "127.0.0.1"
default-num-partitions = 1
log-filter = "error"
[admin]
bind-address = "127.0.0.1:${ADMIN_PORT}"
disable-web-ui = true
[ingress]
bind-address = "127.0.0.1:${INGRESS_PORT}"
`;

const chain10 = restate.workflow({
  name: 'chain10',
  handlers: {
    run: async (context) => {
      let steps = 0;
      for (let i = 0; i < 10; i++) steps = await context.run('step', () => steps + 1);
      return steps;
    },
  },
});

// Gives a function that runs one instance to its end.
export async function startRestate(stage) {
  writeFileSync(join(stage.folder, 'restate.toml'), SETTINGS);
  const program = `node_modules/@restatedev/restate-server-linux-${process.arch}/bin/restate-server`;
  stage.start(join(import.meta.dirname, program), ['--no-logo', '-c', 'restate.toml']);
  const endpoint = http2.createServer(restate.createEndpointHandler({ services: [chain10] }));
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  const [ingress, admin] = [client(INGRESS_PORT), client(ADMIN_PORT)];
  await whenReady('Restate', () => admin('POST', '/deployments', { uri: `http://127.0.0.1:${endpoint.address().port}` }));

  let serial = 0;
  const runOne = async () => expectSteps(10, await ingress('POST', `/chain10/i${serial++}/run`, {}));
  await whenReady('Restate', runOne);
  return runOne;
}
