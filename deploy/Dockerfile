# The server alone, as a user without privileges. From the repository's root:
#
#   docker build -f deploy/Dockerfile -t meowdoku .
#   docker run -p 8080:8080 -v meowdoku:/data meowdoku

FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin meowdoku \
    && cp target/release/meowdoku /meowdoku \
    && mkdir /data

# The C library and the public certificate authorities, and no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /meowdoku /usr/local/bin/meowdoku
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# Without a Redis URL, saves go to /data/meowdoku-data.
WORKDIR /data
ENV MEOWDOKU_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/meowdoku"]
CMD ["serve"]
