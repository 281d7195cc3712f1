// The long run: node tests/faults/long.js [--edits N] [--faults N] [--seed N] [DEPLOYMENT]...
// The deployments run side by side and share the totals. It exits with 1 on any violation.

import { parseArgs } from "node:util";
import { campaign, schedule } from "./campaign.js";
import { VIOLATIONS } from "./check.js";
import { DEPLOYMENTS } from "./deployments.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    edits: { type: "string", default: "100000" },
    faults: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
  },
});
const [edits, faultCount, seed] = [values.edits, values.faults, values.seed].map(Number);
const known = Object.keys(DEPLOYMENTS);
const names = positionals.length ? positionals : known;
if (!(edits > 0 && faultCount > 0 && seed >= 0) || !names.every((name) => known.includes(name))) {
  console.error(`Usage: long.js [--edits N] [--faults N] [--seed N] [${known.join("|")}]...`);
  process.exit(2);
}

const started = performance.now();
const seconds = () => Math.round((performance.now() - started) / 1000);
const log = (line) => console.error(`${seconds()} s  ${line}`);
const injected = {};

async function run(name) {
  const faults = schedule(name, Math.ceil(faultCount / names.length), seed);
  for (const fault of faults) injected[fault.name] = (injected[fault.name] ?? 0) + 1;
  const cleanUps = [];
  const t = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
  try {
    const share = edits / names.length;
    const result = await campaign(t, name, { faults, edits: share, seed, log });
    return { name, faults: faults.length, ...result };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const results = await Promise.all(names.map(run));
const violations = results.flatMap((result) =>
  result.violations.map((violation) => ({ ...violation, on: result.name })),
);
console.table(injected);
console.table(results.map(({ violations: _, counts, ...rest }) => ({ ...rest, ...counts })));
for (const [kind, meaning] of Object.entries(VIOLATIONS)) {
  const found = violations.filter((violation) => violation.kind === kind);
  console.log(`${found.length} ${meaning}`);
  for (const { on, detail } of found.slice(0, 10)) console.log(`    ${on}: ${detail}`);
}
console.log(`Seed ${seed}, ${seconds()} s`);
process.exitCode = violations.length ? 1 : 0;
