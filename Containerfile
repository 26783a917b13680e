FROM docker.io/library/rust:1.95-slim-bookworm AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libssl-dev pkg-config
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo install --locked --path . --features postgres-tls --root /built

FROM docker.io/library/debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl libssl3 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-log-init --home-dir /var/lib/organizer organizer \
    && install -d -m 0700 -o organizer -g organizer /var/lib/organizer
COPY --from=build /built/bin/organizer /usr/local/bin/
USER 10001:10001
WORKDIR /var/lib/organizer
VOLUME /var/lib/organizer
ENV ORGANIZER_LISTEN=0.0.0.0:8080 ORGANIZER_DATA_DIR=/var/lib/organizer
EXPOSE 8080
ENTRYPOINT ["organizer"]
CMD ["serve"]
