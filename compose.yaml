# Set STATIONMASTER_URL and POSTGRES_PASSWORD in a file called .env, beside any other settings. See docs/hosting.md.
x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    STATIONMASTER_URL: ${STATIONMASTER_URL:?the site's public address, such as https://station.example.org}
    DATABASE_URL: postgres://stationmaster:${POSTGRES_PASSWORD:?letters and digits only}@postgres/stationmaster
    REDIS_URL: redis://redis:6379/0
  # Both keep the secret key here.
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 30s
  worker:
    <<: *site
    command: [stationmaster, worker]
    # Its own low priority counts only inside its container. The others have 1024.
    cpu_shares: 128
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stationmaster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?letters and digits only}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, stationmaster]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to outlive it.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
