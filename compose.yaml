# Organizer with PostgreSQL. docs/installing.md has the steps.
name: organizer

services:
  organizer:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    # The settings, as variables such as ORGANIZER_PUBLIC_URL.
    env_file: .env
    environment:
      DATABASE_URL: postgres://organizer@database/organizer
      # Apart from the URL, so that a password may have any sign.
      PGPASSWORD: ${POSTGRES_PASSWORD:?write POSTGRES_PASSWORD in the file .env}
    ports:
      # Plain HTTP, for a TLS proxy on the same machine.
      - 127.0.0.1:8080:8080
    volumes:
      - data:/var/lib/organizer
    healthcheck:
      test: [CMD, curl, --silent, --fail, --noproxy, "*", http://127.0.0.1:8080/readyz]
      interval: 10s
    # The server finishes its running work within 20 seconds.
    stop_grace_period: 30s

  database:
    image: docker.io/library/postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: organizer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?write POSTGRES_PASSWORD in the file .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image first runs a temporary server that has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, organizer]
      interval: 2s
      retries: 60

volumes:
  data:
  database:
