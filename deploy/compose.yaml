# Two nodes, a durable Redis, and nginx for TLS. docs/scaling.md has the steps.
#
# Needs .env (with PUBLIC_URL and REDIS_PASSWORD), tls/cert.pem and tls/key.pem beside this file.

name: meowdoku

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    MEOWDOKU_REDIS_URL: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}@redis
    MEOWDOKU_PUBLIC_URL: ${PUBLIC_URL:?set PUBLIC_URL in .env, such as https://example.org/meowdoku/}
    MEOWDOKU_TRUSTED_PROXY: 172.29.7.10
    # Redis takes up to twice the bytes that it is given, so this keeps one address from filling it.
    MEOWDOKU_MAX_BYTES_PER_ADDRESS: ${MAX_BYTES_PER_ADDRESS:-400000000}
  depends_on:
    redis:
      condition: service_healthy
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  # The addresses are fixed because nginx looks names up only when it starts.
  node1:
    <<: *node
    networks:
      front: { ipv4_address: 172.29.7.11 }
      back:
  node2:
    <<: *node
    networks:
      front: { ipv4_address: 172.29.7.12 }
      back:

  redis:
    image: redis:7-alpine
    command:
      - --appendonly
      - "yes"
      # A move is on the disk before its player is told that it is saved.
      - --appendfsync
      - always
      - --maxmemory
      - ${REDIS_MAXMEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 5m
    volumes:
      - saves:/data
    networks: [back]
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    ports: ["80:80", "443:443"]
    configs:
      - { source: nginx, target: /etc/nginx/nginx.conf }
      - { source: nodes, target: /etc/nginx/meowdoku/nodes.conf }
    volumes:
      - ./nginx/meowdoku.conf:/etc/nginx/meowdoku/site.conf:ro
      - ./tls:/etc/nginx/meowdoku/tls:ro
    ulimits:
      nofile: 65536
    depends_on: [node1, node2]
    networks:
      front: { ipv4_address: 172.29.7.10 }
    restart: unless-stopped

configs:
  nginx:
    content: |
      user nginx;
      worker_processes auto;
      # Each websocket takes two.
      events { worker_connections 32768; }
      http { include meowdoku/site.conf; }
  nodes:
    content: |
      server 172.29.7.11:8080 max_fails=0;
      server 172.29.7.12:8080 max_fails=0;

networks:
  front:
    # Without it, Docker relays IPv6 itself, and all who come that way seem to share one address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.7.0/24
        - subnet: fd29:7::/64
  back:
    internal: true

volumes:
  saves:
