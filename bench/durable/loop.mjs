// The closed loop that every engine is measured with.
import { loadavg } from 'node:os';

export const round = (x) => Math.round(x * 100) / 100;

export const fastest = (levels) => levels.reduce((a, b) => (b.per_s > a.per_s ? b : a));

export function expectSteps(expected, steps) {
  if (steps !== expected) throw new Error(`expected ${expected} steps, got ${JSON.stringify(steps)}`);
}

// Starts instances for `seconds`, then waits for those in flight. The rate covers the drain too, so
// an engine that finishes its instances in waves is counted fairly.
export async function phase(runOne, concurrency, seconds) {
  const latencies = [];
  const start = performance.now();
  const client = async () => {
    while (performance.now() - start < seconds * 1000) {
      const begun = performance.now();
      await runOne();
      latencies.push(performance.now() - begun);
    }
  };
  await Promise.all(Array.from({ length: concurrency }, client));
  const elapsed = (performance.now() - start) / 1000;
  latencies.sort((a, b) => a - b);
  const quantile = (q) => round(latencies[Math.ceil(q * latencies.length) - 1]);
  const result = {
    concurrency,
    instances: latencies.length,
    per_s: round(latencies.length / elapsed),
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
  };
  console.error(JSON.stringify(result));
  return result;
}

// A warm-up, then a phase at each level of concurrency.
export async function measure(runOne, { seconds, levels }) {
  const load_before = round(loadavg()[0]);
  await phase(runOne, 16, seconds / 2);
  const phases = [];
  for (const concurrency of levels) phases.push(await phase(runOne, concurrency, seconds));
  return { load_before, single: phases.find((one) => one.concurrency === 1), best: fastest(phases), levels: phases };
}
