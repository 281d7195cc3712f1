// Child processes, folders and ports for tests. Nothing made here outlives the test process.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const KEPT_OUTPUT = 200_000;
const children = new Set();
let scratch;

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A new empty folder. */
export function tempDir() {
  scratch ??= mkdtempSync(join(tmpdir(), "meowdoku-test-"));
  return mkdtempSync(join(scratch, "d"));
}

/**
 * A free loopback port below the range that systems give to outgoing connections, so that none of
 * those takes it while its server restarts.
 */
export async function freePort() {
  for (;;) {
    const port = 12_000 + Math.floor(Math.random() * 20_000);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return port;
  }
}

/** The first of these programs that is installed, or undefined. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const paths = names.flatMap((name) =>
    name.includes("/") ? name : folders.map((folder) => join(folder, name)),
  );
  return paths.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/** Starts a program. `stdout` and `output` (both streams) hold the latest of what it printed. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  children.add(child);
  const handle = {
    pid: child.pid,
    stdout: "",
    output: "",
    running: true,
    signal: (signal) => child.kill(signal),
    /** Resolves to the exit code, or the signal's name. */
    exited: new Promise((resolve) => {
      child.on("error", (error) => {
        handle.output += error.message;
      });
      child.on("close", (code, signal) => {
        handle.running = false;
        children.delete(child);
        resolve(code ?? signal);
      });
    }),
    stop(signal = "SIGKILL") {
      child.kill(signal);
      return handle.exited;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      handle.output = (handle.output + text).slice(-KEPT_OUTPUT);
      if (stream === child.stdout) handle.stdout = (handle.stdout + text).slice(-KEPT_OUTPUT);
    });
  }
  return handle;
}
