# `docker compose up --build` serves on port 8500, or on FIVEHUNDRED_PORT if that is set.
# With FIVEHUNDRED_DOMAIN it serves HTTPS at that name, on ports 443 and 80.
# Put POSTGRES_PASSWORD in .env before the first start. docs/host/hosting.md says how to change it later.
name: fivehundred

services:
  server:
    build: .
    init: true
    restart: unless-stopped
    environment:
      FIVEHUNDRED_HOST: 0.0.0.0
      FIVEHUNDRED_REDIS_URL: redis://redis:6379/0
      FIVEHUNDRED_DATABASE_URL: postgresql://fivehundred@postgres:5432/fivehundred
      # These pass through from your shell or a .env file, when they are set there.
      FIVEHUNDRED_DOMAIN:
      FIVEHUNDRED_ACME_DIRECTORY:
      FIVEHUNDRED_BACKUPS:
      FIVEHUNDRED_WORKERS:
      FIVEHUNDRED_RULES:
      FIVEHUNDRED_THINK:
      FIVEHUNDRED_TIME_ZONE:
      TZ:
      FIVEHUNDRED_PUBLIC_URL:
      FIVEHUNDRED_TRUSTED_PROXY:
      FIVEHUNDRED_METRICS_TOKEN:
      FIVEHUNDRED_INVITATION_CODE:
      # Kept out of the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-fivehundred}
    extends:
      file: docker-compose.ports.yml
      service: http${FIVEHUNDRED_DOMAIN:+s}
    networks: [default, stores]
    volumes:
      - server:/data
    # The server's own health check is in the Dockerfile.
    depends_on:
      redis:
        condition: service_healthy
      postgres:
        condition: service_healthy

  redis:
    image: redis:7-alpine
    user: redis
    restart: unless-stopped
    # Live tables exist nowhere else: a move is on disk before it is acknowledged, and none is evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    networks: [stores]
    volumes:
      - redis:/data
    healthcheck:
      # redis-cli also exits with 0 when the answer is that Redis is still loading.
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s

  postgres:
    image: postgres:15-alpine
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: fivehundred
      POSTGRES_DB: fivehundred
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-fivehundred}
    networks: [stores]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the image's first-run set-up answers on the Unix socket before it is done.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "fivehundred"]
      interval: 5s
      timeout: 3s
      start_period: 60s

networks:
  stores:
    internal: true

volumes:
  server:
  redis:
  postgres:
