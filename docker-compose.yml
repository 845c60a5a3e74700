# docker compose up --build --scale worker=4
x-easthaven: &easthaven
  build: .
  init: true
  restart: unless-stopped
  environment:
    REDIS_URL: redis://redis:6379
    EASTHAVEN_API_KEYS: ${EASTHAVEN_API_KEYS:-}
    EASTHAVEN_CORS_ORIGINS: ${EASTHAVEN_CORS_ORIGINS:-}
    EASTHAVEN_HOSTS: ${EASTHAVEN_HOSTS:-}
    EASTHAVEN_PROXIES: ${EASTHAVEN_PROXIES:-}
    EASTHAVEN_STORE_LIMIT: ${EASTHAVEN_STORE_LIMIT:-}
    EASTHAVEN_REDIS_POLICY: ${EASTHAVEN_REDIS_POLICY:-}
    EASTHAVEN_GAME_DAYS: ${EASTHAVEN_GAME_DAYS:-}
    EASTHAVEN_MAX_BUDGET: ${EASTHAVEN_MAX_BUDGET:-}
    EASTHAVEN_MAX_QUEUED: ${EASTHAVEN_MAX_QUEUED:-}
    EASTHAVEN_API_PROCESSES: ${EASTHAVEN_API_PROCESSES:-}
    EASTHAVEN_LOG_LEVEL: ${EASTHAVEN_LOG_LEVEL:-}
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *easthaven
    command: [serve, --host, 0.0.0.0, --workers, "0"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s

  worker:
    <<: *easthaven
    command: [worker, --workers, "1"]
    healthcheck:
      # The command restarts its own workers, so what can go wrong is the way to Redis.
      test:
        - CMD
        - python
        - -c
        - import os, redis; redis.from_url(os.environ["REDIS_URL"]).ping()
      interval: 10s

  redis:
    image: redis:7
    command: >-
      redis-server --appendonly yes --appendfsync always --save ""
      --maxmemory ${REDIS_MAXMEMORY:-1gb} --maxmemory-policy noeviction
    restart: unless-stopped
    volumes: ["store:/data"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      # Redis gives no PONG while it loads its file. The first PONG ends this period.
      start_period: 24h

volumes:
  store:
