// The ways to deploy, built from real processes. Each gives the `nodes` that tabs use, and a
// `witness` node that they leave alone, so that reading the store does not refresh their caches.

import { freePort, startRedis, startServer, until } from "../support/index.js";

/** The checker needs every run's whole log. */
const ROOMY = {
  MEOWDOKU_MAX_RUNS: "5000",
  MEOWDOKU_MAX_RUN_LOG_BYTES: "8000000",
  MEOWDOKU_MAX_SAVE_LOG_BYTES: "64000000",
};
const REPLICATED = ["repl-diskless-sync-delay 0"];
/** A failover on a loaded machine can take several rounds of voting. */
export const FAILOVER_MS = 90_000;

const times = (count, make) => Promise.all(Array.from({ length: count }, make));

async function withNodes(t, redisUrl, rest) {
  const [witness, ...nodes] = await times(3, () => startServer(t, { redisUrl, env: ROOMY }));
  return { witness, nodes, ...rest };
}

export const isPrimary = async (redis) => (await redis.call("ROLE")).startsWith("master");

export const inSync = (redis) =>
  until(
    async () => (await redis.call("INFO", "replication")).includes("master_link_status:up"),
    "a replica to catch up",
    FAILOVER_MS,
  );

/** Waits until every sentinel knows the others, and a replica that it could promote. */
export async function sentinelsReady({ sentinels, servers }) {
  const ready = async (sentinel) => {
    const primary = await sentinel.call("SENTINEL", "MASTER", "saves");
    const replicas = await sentinel.call("SENTINEL", "REPLICAS", "saves");
    return (
      /flags\nmaster\n/.test(primary) &&
      /num-other-sentinels\n2/.test(primary) &&
      /flags\nslave\n[\s\S]*master-link-status\nok/.test(replicas)
    );
  };
  for (const redis of servers) if (!(await isPrimary(redis))) await inSync(redis);
  for (const sentinel of sentinels) await until(() => ready(sentinel), "Sentinel", FAILOVER_MS);
}

/** Waits until every server sees three healthy primaries, each with a replica. */
export async function clusterReady({ servers }) {
  const ready = async (redis) => {
    const view = await redis.call("CLUSTER", "NODES");
    const healthy = (await redis.call("CLUSTER", "INFO")).includes("cluster_state:ok");
    return healthy && view.match(/slave/g).length === 3 && !/fail|handshake/.test(view);
  };
  for (const redis of servers) await until(() => ready(redis), "the cluster", FAILOVER_MS);
  for (const redis of servers) if (!(await isPrimary(redis))) await inSync(redis);
}

export const DEPLOYMENTS = {
  async embedded(t) {
    // A write past the file size limit should fail, as on a full disk, and not kill the node.
    const wrapper = ["sh", "-c", 'trap "" XFSZ; exec "$@"', "sh"];
    const node = await startServer(t, { env: ROOMY, wrapper });
    return { witness: node, nodes: [node] };
  },

  async single(t) {
    const redis = await startRedis(t);
    return withNodes(t, redis.url, { servers: [redis] });
  },

  /** As `single`, on a machine whose power may be cut. */
  async unflushed(t) {
    const redis = await startRedis(t, { config: ["auto-aof-rewrite-percentage 0"] });
    return withNodes(t, redis.url, { servers: [redis], mayRollBack: true });
  },

  async sentinel(t) {
    const primary = await startRedis(t, { config: REPLICATED });
    const replicaOf = `replicaof 127.0.0.1 ${primary.port}`;
    const replica = await startRedis(t, { config: [...REPLICATED, replicaOf] });
    await inSync(replica);
    const config = [
      `sentinel monitor saves 127.0.0.1 ${primary.port} 2`,
      "sentinel down-after-milliseconds saves 2000",
      "sentinel failover-timeout saves 4000",
    ];
    const sentinels = await times(3, () => startRedis(t, { config, sentinel: true }));
    const parts = { servers: [primary, replica], sentinels, mayRollBack: true };
    await sentinelsReady(parts);
    const hosts = sentinels.map(({ port }) => `127.0.0.1:${port}`);
    return withNodes(t, `redis+sentinel://${hosts}/saves`, parts);
  },

  async cluster(t) {
    const servers = await times(6, async () => {
      const busPort = await freePort();
      const config = [
        ...REPLICATED,
        "cluster-enabled yes",
        `cluster-port ${busPort}`,
        "cluster-node-timeout 2000",
        "cluster-replica-validity-factor 0",
        "cluster-allow-replica-migration no",
      ];
      const redis = await startRedis(t, { config });
      return Object.assign(redis, { busPort, id: await redis.call("CLUSTER", "MYID") });
    });
    const bounds = [0, 5461, 10_922, 16_384];
    for (const [index, redis] of servers.entries()) {
      await redis.call("CLUSTER", "SET-CONFIG-EPOCH", index + 1);
      if (index < 3) {
        await redis.call("CLUSTER", "ADDSLOTSRANGE", bounds[index], bounds[index + 1] - 1);
      }
    }
    const [first, ...rest] = servers;
    for (const redis of rest) {
      await redis.call("CLUSTER", "MEET", "127.0.0.1", first.port, first.busPort);
    }
    for (const [index, replica] of servers.slice(3).entries()) {
      await until(
        async () => (await replica.call("CLUSTER", "REPLICATE", servers[index].id)) === "OK",
      );
    }
    await clusterReady({ servers });
    const hosts = servers.map(({ port }) => `127.0.0.1:${port}`);
    return withNodes(t, `redis+cluster://${hosts}`, { servers, mayRollBack: true });
  },
};
