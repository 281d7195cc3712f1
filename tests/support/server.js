// The real `meowdoku` binary, as a server and as a solver. MEOWDOKU_BIN says where it is.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { freePort, launch, ROOT, tempDir } from "./process.js";
import { until } from "./wait.js";

export function binary() {
  const target = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
  const path = resolve(process.env.MEOWDOKU_BIN ?? join(target, "debug", "meowdoku"));
  if (!existsSync(path)) throw new Error(`No ${path}: run "cargo build", or set MEOWDOKU_BIN`);
  return path;
}

/**
 * Starts a node on a free port, and stops it when the test `t` ends (with a null `t`, call `kill`).
 * It uses the embedded store in a new folder, unless given `redisUrl` or `dataDir`. Limits by
 * address are lifted unless `addressLimits` is true, since every test client is 127.0.0.1.
 * `wrapper` is a command that is given the server's to `exec`.
 */
export async function startServer(t, options = {}) {
  const { redisUrl, args = [], env = {}, host = "127.0.0.1", addressLimits = false } = options;
  const dataDir = redisUrl ? undefined : (options.dataDir ?? tempDir());
  const port = await freePort();
  const command = [
    "serve",
    ...["--listen", `${host}:${port}`],
    ...(redisUrl ? ["--redis-url", redisUrl] : ["--data-dir", dataDir]),
    ...(addressLimits ? [] : ["--no-address-limits"]),
    ...args,
  ];
  let child;
  const server = {
    url: `http://127.0.0.1:${port}/`,
    port,
    dataDir,
    /** The binary that `start` runs. */
    program: options.program ?? binary(),
    /** What the current process has printed. */
    get output() {
      return child.output;
    },
    get pid() {
      return child.pid;
    },
    get running() {
      return child.running;
    },
    /** Starts again on the same port and store. `more` is added to the environment. */
    async start(more = {}) {
      const [program, ...words] = [...(options.wrapper ?? []), server.program, ...command];
      child = launch(program, words, { env: { ...process.env, ...env, ...more } });
      const settled = () => child.stdout.includes("http://") || !child.running;
      await until(settled, () => `the server's address, in:\n${child.output}`);
      if (!child.running) throw new Error(`The server did not start:\n${child.output}`);
    },
    kill: () => child.stop("SIGKILL"),
    /** Asks it to drain, and resolves to its exit code. */
    stop: () => child.stop("SIGTERM"),
    async restart(signal = "SIGKILL") {
      await child.stop(signal);
      await server.start();
    },
  };
  t?.after(() => child?.stop());
  await server.start();
  return server;
}

/** Runs another subcommand, and returns what it printed. */
export function meowdoku(args, input = "") {
  return execFileSync(binary(), args, { input, encoding: "utf8" });
}

/** The `[row, column]` of each cat in the solution of a puzzle, given its rows. */
export function solve(rows) {
  const { solution } = JSON.parse(meowdoku(["solve", "-", "--json"], rows.join("\n")));
  return solution.map((column, row) => [row, column]);
}
