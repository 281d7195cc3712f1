// The long run: node tests/faults/long.js [--edits N] [--faults N] [--seed N] [DEPLOYMENT]...
// The deployments run side by side, a process each, and share the totals. It exits with 1 on any violation.

import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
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
const faultsOf = (name) => schedule(name, Math.ceil(faultCount / names.length), seed);

/** Runs in a child, whose servers end with it. */
async function work(name) {
  const log = (line) => console.error(`${seconds()} s  ${line}`);
  const options = { faults: faultsOf(name), edits: edits / names.length, seed, rate: 120, log };
  process.send(await campaign({ after() {} }, name, options), () => process.exit());
}

async function delegate(name) {
  const child = fork(fileURLToPath(import.meta.url), process.argv.slice(2));
  let result;
  child.once("message", (message) => {
    result = message;
  });
  child.send(name);
  await once(child, "close");
  if (!result) throw new Error(`The run on ${name} did not finish`);
  return { name, faults: faultsOf(name).length, ...result };
}

function report(results) {
  const injected = {};
  for (const { name } of names.flatMap(faultsOf)) injected[name] = (injected[name] ?? 0) + 1;
  console.table(injected);
  console.table(results.map(({ violations: _, counts, ...rest }) => ({ ...rest, ...counts })));
  for (const [kind, meaning] of Object.entries(VIOLATIONS)) {
    const found = results.flatMap(({ name, violations }) =>
      violations.filter((each) => each.kind === kind).map(({ detail }) => `${name}: ${detail}`),
    );
    console.log(`${found.length} ${meaning}`);
    for (const line of found.slice(0, 10)) console.log(`    ${line}`);
    if (found.length) process.exitCode = 1;
  }
  console.log(`Seed ${seed}, ${seconds()} s`);
}

if (process.send) {
  process.once("message", work);
  process.once("disconnect", () => process.exit(1));
} else {
  report(await Promise.all(names.map(delegate)));
}
