// deploy/nginx/meowdoku.conf as it is shipped: TLS, a sub-path, and two nodes on Redis.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { findProgram, freePort, launch, ROOT, tempDir } from "./process.js";
import { startRedis } from "./redis.js";
import { startServer } from "./server.js";
import { until } from "./wait.js";

/** The options of a device that can open it. */
export const SELF_SIGNED = { ignoreHTTPSErrors: true, serviceWorkers: "block" };

/** Lays out nginx's folder as the manual does. Only the two ports differ from the shipped file. */
function configure(ports, nodes) {
  const dir = tempDir();
  mkdirSync(join(dir, "meowdoku/tls"), { recursive: true });
  const openssl = `req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test
    -addext subjectAltName=IP:127.0.0.1,IP:::1 -keyout meowdoku/tls/key.pem -out meowdoku/tls/cert.pem`;
  execFileSync("openssl", openssl.split(/\s+/), { cwd: dir, stdio: "pipe" });

  const shipped = (name) => readFileSync(join(ROOT, "deploy/nginx", name), "utf8");
  const site = shipped("meowdoku.conf").replace(
    /listen (\[::\]:)?(\d+)/g,
    (_, ipv6, port) => `listen ${ipv6 ? "[::1]" : "127.0.0.1"}:${ports[port]}`,
  );
  const upstreams = nodes.map((node) => shipped("nodes.conf").replace("8080", node.port));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(join(dir, "site.conf"), site);
  writeFileSync(join(dir, "meowdoku/nodes.conf"), upstreams.join(""));
  writeFileSync(
    join(dir, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
     http { ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")} include site.conf; }`,
  );
  return dir;
}

/** Two nodes on Redis, behind nginx. `program` is their binary. */
export async function behindNginx(t, { args = [], program } = {}) {
  const nginxProgram = findProgram("nginx");
  assert.ok(nginxProgram, "This test needs nginx: tests/run installs it");
  const ports = { 80: await freePort(), 443: await freePort() };
  const url = `https://127.0.0.1:${ports[443]}/meowdoku/`;
  const options = {
    redisUrl: (await startRedis(t)).url,
    addressLimits: true,
    program,
    args: ["--public-url", url, "--trusted-proxy", "127.0.0.1", ...args],
  };
  const nodes = [await startServer(t, options), await startServer(t, options)];
  const dir = configure(ports, nodes);
  const nginx = launch(nginxProgram, ["-p", dir, "-c", join(dir, "nginx.conf"), "-e", "stderr"]);
  t.after(() => nginx.stop());

  const ca = readFileSync(join(dir, "meowdoku/tls/cert.pem"));
  const send = (path, { body, ...options } = {}) =>
    new Promise((resolve, reject) => {
      const answered = (response) => resolve(response.resume());
      request(new URL(path, url), { ca, agent: false, ...options }, answered)
        .on("error", reject)
        .end(body);
    });
  const healthy = async () => (await send("healthz")).statusCode === 200;
  await until(healthy, () => `nginx to answer:\n${nginx.output}`);
  return { url, plainUrl: `http://127.0.0.1:${ports[80]}/`, nodes, send };
}

/** Opens the page several times with `open`, so that both nodes serve it, and finds no file missing. */
export async function assertLoadsWhole(visitor, url, open) {
  const failed = [];
  visitor.on("response", (response) => response.status() >= 400 && failed.push(response.url()));
  // Routing turns the browser's cache off, so that each load asks for every file.
  await visitor.route("**", (route) => route.continue());
  for (let load = 0; load < 4; load++) await (await open(visitor, url)).page.close();
  assert.deepEqual(failed, []);
}
