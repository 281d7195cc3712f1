// The one-machine recipe: the program out of the Debian package, behind deploy/caddy/Caddyfile.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import {
  findProgram,
  freePort,
  launch,
  openTab,
  ROOT,
  startServer,
  tempDir,
  until,
  useBrowser,
} from "../support/index.js";
import { binary } from "../support/server.js";

const newDevice = useBrowser();
const OWN_AUTHORITY = { ignoreHTTPSErrors: true, serviceWorkers: "block" };
const notDebian = !findProgram("dpkg") && "needs dpkg";
const unpacked = tempDir();

before(() => {
  if (notDebian) return;
  const env = { ...process.env, DPKG_DEB_COMPRESSOR_TYPE: "none" };
  const args = ["--binary", binary(), "--output", tempDir()];
  const deb = execFileSync(join(ROOT, "deploy/deb/build"), args, { env, encoding: "utf8" });
  execFileSync("dpkg-deb", ["--extract", deb.trim(), unpacked]);
  process.env.MEOWDOKU_BIN = join(unpacked, "usr/bin/meowdoku");
});

/** The shipped file is imported as it is. The options around it keep Caddy to loopback and its folder. */
async function deploy(t, args = []) {
  const program = findProgram("caddy");
  assert.ok(program, "This test needs caddy: tests/run installs it");
  const [dir, httpPort, port] = [tempDir(), await freePort(), await freePort()];
  const url = `https://localhost:${port}/`;
  const env = { MEOWDOKU_PUBLIC_URL: url, MEOWDOKU_TRUSTED_PROXY: "127.0.0.1" };
  const node = await startServer(t, { addressLimits: true, env, args });
  writeFileSync(
    join(dir, "Caddyfile"),
    `{
      admin off
      local_certs
      skip_install_trust
      storage file_system "${dir}"
      default_bind 127.0.0.1 [::1]
      http_port ${httpPort}
      https_port ${port}
    }
    import "${join(ROOT, "deploy/caddy/Caddyfile")}"\n`,
  );
  const caddy = launch(program, ["run"], {
    cwd: dir,
    env: { HOME: dir, DOMAIN: "localhost", MEOWDOKU_LISTEN: `127.0.0.1:${node.port}` },
  });
  t.after(() => caddy.stop());

  const status = (host, path, { body, headers, ...options } = {}) =>
    new Promise((resolve, reject) => {
      const ca = readFileSync(join(dir, "pki/authorities/local/root.crt"));
      const named = { host: `localhost:${port}`, ...headers };
      request({ host, port, path, ca, headers: named, agent: false, ...options }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on("error", reject)
        .end(body);
    });
  const healthy = async () => (await status("127.0.0.1", "/healthz")) === 200;
  await until(healthy, () => `Caddy to answer:\n${caddy.output}`);
  return { url, node, status };
}

test("a game is played and watched through Caddy, across a restart", async (t) => {
  const { url, node } = await deploy(t);
  const laptop = await newDevice(t, OWN_AUTHORITY);
  const player = await openTab(laptop, url);
  await player.cross(0, 0);
  await player.saved();
  const link = await player.watchLink();
  assert.ok(link.startsWith(`${url}#watch=`), link);
  const spectator = await openTab(await newDevice(t, OWN_AUTHORITY), link);

  assert.equal(await node.stop(), 0);
  await player.cross(0, 1);
  await node.start();
  await spectator.showsMarks("xx");
  await player.page.reload();
  await player.showsMarks("xx");
  await player.saved();
  const [{ secure, path }] = await laptop.cookies();
  assert.deepEqual({ secure, path }, { secure: true, path: "/" });
});

test("IPv4 and IPv6 both get through, each limited by its own address", async (t) => {
  const { status } = await deploy(t, ["--feedback-per-hour", "1"]);
  const feedback = (host, claimed) => {
    const headers = { "content-type": "application/json", "x-forwarded-for": claimed };
    const body = JSON.stringify({ text: "Purr", board: null });
    return status(host, "/api/feedback", { method: "POST", headers, body });
  };
  assert.equal(await feedback("::1", "127.0.0.8"), 204);
  assert.equal(await feedback("::1", "127.0.0.9"), 429);
  assert.equal(await feedback("127.0.0.1", "::1"), 204);
});

test("the package has the unit, completions and manual pages", { skip: notDebian }, () => {
  const read = (path) => readFileSync(join(unpacked, "usr", path));
  assert.match(String(read("lib/systemd/system/meowdoku.service")), /^ExecStart=meowdoku serve$/m);
  for (const script of [
    "bash-completion/completions/meowdoku",
    "zsh/vendor-completions/_meowdoku",
    "fish/vendor_completions.d/meowdoku.fish",
  ]) {
    assert.match(String(read(`share/${script}`)), /public-url/);
  }
  const page = (name) => String(gunzipSync(read(`share/man/man1/${name}.1.gz`)));
  assert.match(page("meowdoku"), /meowdoku\\-serve\(1\)/);
  assert.match(page("meowdoku-serve"), /MEOWDOKU_PUBLIC_URL/);
  assert.equal(statSync(join(unpacked, "etc/meowdoku.env")).mode & 0o777, 0o600);
});
