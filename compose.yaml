# Two instances behind a balancer, with PostgreSQL and Redis. Settings come from `.env`: see docs/operating.md.
name: perron

x-perron: &perron
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  env_file: .env
  environment:
    PERRON_DATABASE_URL: postgres://perron:${POSTGRES_PASSWORD:?Set it in .env, in letters and digits}@postgres/perron
    PERRON_REDIS_URL: redis://redis
    PERRON_DATA_KEY: ${PERRON_DATA_KEY:?Set it in .env, to 32 or more random characters}
    PERRON_PUBLIC_URL: ${PERRON_PUBLIC_URL:?Set it in .env, to the address that callers use}
    PERRON_TRUSTED_PROXIES: 172.28.87.0/24
  # Both answer from the same feeds.
  volumes: [data:/data]
  stop_grace_period: 60s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  perron-a: *perron
  perron-b: *perron

  balancer:
    image: nginx:stable
    restart: unless-stopped
    ports: ["127.0.0.1:8787:8787"]
    volumes: [./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro]
    depends_on: [perron-a, perron-b]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: perron
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [orders:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=perron]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds where travellers are, so it writes nothing to disk.
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory, 512mb, --maxmemory-policy, volatile-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.87.0/24 }]

volumes:
  data:
  orders:
