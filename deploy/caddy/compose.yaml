# One node with its embedded store, and Caddy for HTTPS. docs/operations.md has the steps.
#
# Both use the host's network, so they take IPv6 as the host does and see players' own addresses.
# The node listens only on loopback.

name: meowdoku-caddy

services:
  meowdoku:
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    network_mode: host
    environment:
      MEOWDOKU_LISTEN: 127.0.0.1:8080
      MEOWDOKU_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env, such as example.org}/
      MEOWDOKU_TRUSTED_PROXY: 127.0.0.1
    volumes: ["saves:/data"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s

  caddy:
    image: caddy:2-alpine
    network_mode: host
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in .env, such as example.org}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped

volumes:
  saves:
  certificates:
