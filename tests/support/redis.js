// Real Redis processes on free loopback ports.

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort, launch, tempDir } from "./process.js";
import { until } from "./wait.js";

/**
 * Starts Redis with an append-only file, and stops it when the test `t` ends (with a null `t`,
 * call `kill`). `config` adds lines to its configuration file.
 */
export async function startRedis(t, { config = [], sentinel = false } = {}) {
  const program = findProgram("redis-server");
  if (!program) throw new Error("This test needs redis-server: tests/run installs it");
  const [port, dir] = [await freePort(), tempDir()];
  const file = join(dir, "redis.conf");
  const durable = sentinel ? [] : ['save ""', "appendonly yes"];
  const lines = [`port ${port}`, "bind 127.0.0.1", `dir "${dir}"`, ...durable, ...config];
  writeFileSync(file, `${lines.join("\n")}\n`);

  let child;
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    port,
    /** Runs one command, and resolves to the reply as redis-cli prints it. */
    async call(...words) {
      const args = ["-p", port, ...words].map(String);
      const { stdout } = await promisify(execFile)("redis-cli", args, { timeout: 20_000 });
      return stdout.trim();
    },
    /** Starts again on the same port and files. */
    async start() {
      child = launch(program, [file, ...(sentinel ? ["--sentinel"] : [])]);
      const settled = async () => !child.running || /PONG|NOAUTH/.test(await redis.call("PING"));
      await until(settled, () => `Redis to start:\n${child.output}`);
      if (!child.running) throw new Error(`Redis did not start:\n${child.output}`);
    },
    signal: (signal) => child.signal(signal),
    kill: () => child.stop("SIGKILL"),
    stop: () => child.stop("SIGTERM"),
  };
  t?.after(() => child?.stop());
  await redis.start();
  return redis;
}
