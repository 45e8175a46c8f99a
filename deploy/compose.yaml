# Two replicas behind Caddy, on Redis and PostgreSQL. Copy .env.example to .env, then: docker compose up --detach

x-service: &service
  restart: unless-stopped
  networks: [inside]
  logging:
    driver: local # which rotates its files

x-replica: &replica
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    VIRAGE_REDIS_URL: redis://redis:6379
    VIRAGE_DATABASE_URL: postgresql://virage:${POSTGRES_PASSWORD:?Set it in .env}@postgres/virage
    VIRAGE_TRUSTED_PROXIES: 172.29.7.0/24
    VIRAGE_CORS_ORIGINS: ${VIRAGE_CORS_ORIGINS:-*}
    VIRAGE_PUBLIC_URL: https://${VIRAGE_DOMAIN:?Set it in .env}
    VIRAGE_MEMBERS_CODE: ${VIRAGE_MEMBERS_CODE:-}
  networks: [inside, push]
  depends_on:
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

services:
  api-1: *replica
  api-2: *replica

  caddy:
    <<: *service
    image: caddy:2
    environment:
      VIRAGE_DOMAIN: ${VIRAGE_DOMAIN:?Set it in .env}
      VIRAGE_REPLICAS: api-1:8000 api-2:8000
    networks: [inside, outside]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 65536

  redis:
    <<: *service
    image: redis:7
    # It has no password, and only this file's services can reach it.
    command: [redis-server, /etc/redis/virage.conf, --protected-mode, "no"]
    volumes:
      - ./redis.conf:/etc/redis/virage.conf:ro
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 60s

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: virage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image first runs a temporary server on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, virage]
      interval: 5s
      start_period: 60s

networks:
  inside:
    internal: true
    ipam:
      config:
        - subnet: 172.29.7.0/24
  outside: {}
  # The replicas' way out, to browsers' push services. Caddy is not on it, so it reaches them from a trusted address.
  push: {}

volumes:
  certificates: {}
  redis: {}
  postgres: {}
