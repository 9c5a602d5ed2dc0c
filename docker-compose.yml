# cp .env.example .env, fill in its two secrets, then: docker compose up --build -d
name: pricewatch

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Rotates, unlike the default.

x-settings: &settings
  REDIS_URL: redis://redis:6379
  MONGODB_URL: mongodb://mongodb:27017/pricewatch
  PRICEWATCH_HOST: 0.0.0.0
  PRICEWATCH_PORT: "8080"
  GRAFANA_ADMIN_PASSWORD: "" # In .env, but not pricewatch's to know.

# The health check is the image's own: GET /readyz.
x-pricewatch: &pricewatch
  <<: *service
  build:
    context: .
    dockerfile: deploy/Dockerfile
  env_file:
    - path: .env
      required: false
  environment: *settings
  networks: [default, databases]
  depends_on:
    redis: { condition: service_healthy }
    mongodb: { condition: service_healthy }
  init: true
  stop_grace_period: 40s # A process drains for up to 30 s.
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  api:
    <<: *pricewatch
    command: [api]
    environment:
      <<: *settings
      PRICEWATCH_ADMIN_TOKEN: ${PRICEWATCH_ADMIN_TOKEN:?set it in .env, to 16 or more characters (see .env.example)}
    ports: ["${API_BIND:-127.0.0.1:8080}:8080"]

  scheduler:
    <<: *pricewatch
    command: [scheduler]

  worker:
    <<: *pricewatch
    command: [worker]
    deploy:
      replicas: ${WORKERS:-2}

  redis:
    <<: *service
    image: redis:8
    # Only a queue, refilled from MongoDB: it needs no disk, but must never evict.
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory-policy, noeviction]
    networks: [databases]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

  mongodb:
    <<: *service
    image: mongo:8.0
    command: [mongod, --quiet]
    networks: [databases]
    volumes: ["mongodb:/data/db"]
    stop_grace_period: 40s
    healthcheck:
      test: [CMD, mongosh, --quiet, --eval, "db.adminCommand('ping')"]
      interval: 15s
      start_period: 60s

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
    ports: ["${PROMETHEUS_BIND:-127.0.0.1:9090}:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s

  grafana:
    <<: *service
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_ADMIN_PASSWORD:?set it in .env (see .env.example)}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/operations.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["${GRAFANA_BIND:-127.0.0.1:3000}:3000"]
    volumes:
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on: [prometheus]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 60s

networks:
  databases:
    internal: true

volumes:
  mongodb:
  prometheus:
  grafana:
