# cp .env.example .env, fill in its secrets, then: docker compose up --build -d
#
# Each database makes its own password, once, in a volume that only it and pricewatch's roles mount.
# No password is ever a program's argument: the host's users can see those.
name: pricewatch

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Rotates, unlike the default.

x-settings: &settings # Left empty, each is filled in by the entrypoint below.
  REDIS_URL: ""
  MONGODB_URL: ""
  PRICEWATCH_HOST: 0.0.0.0
  PRICEWATCH_PORT: "8080"
  GRAFANA_ADMIN_PASSWORD: "" # In .env, but not pricewatch's to know.

# The health check is the image's own: GET /readyz.
x-pricewatch: &pricewatch
  <<: *service
  build:
    context: .
    dockerfile: deploy/Dockerfile
    target: ${IMAGE_VARIANT:-plain}
  env_file:
    - path: .env
      required: false
  environment: *settings
  entrypoint:
    - sh
    - -ec
    - |
      : "$${REDIS_URL:=redis://default:$$(cat /run/redis/password)@redis:6379}"
      : "$${MONGODB_URL:=mongodb://pricewatch:$$(cat /run/mongodb/password)@mongodb:27017/pricewatch}"
      export REDIS_URL MONGODB_URL
      exec node dist/apps/cli/main.js "$$@"
    - pricewatch
  volumes: ["redis-password:/run/redis:ro", "mongodb-password:/run/mongodb:ro"]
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
      PRICEWATCH_ADMIN_TOKEN: ${PRICEWATCH_ADMIN_TOKEN:?set it in .env, to 20 or more characters (see .env.example)}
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
    command:
      - bash
      - -ec
      - |
        umask 077
        [ -s /run/redis/password ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > /run/redis/password
        chown 1000 /run/redis/password # The roles' user.
        exec docker-entrypoint.sh redis-server - --save "" --appendonly no --maxmemory-policy noeviction \
          <<< "requirepass $$(cat /run/redis/password)"
    networks: [databases]
    volumes: ["redis-password:/run/redis"]
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /run/redis/password) redis-cli -e ping"]
      interval: 5s

  mongodb:
    <<: *service
    image: mongo:8.0
    environment:
      # The image sets rseq=0, with which mongod 8 refuses to start or crashes on some kernels from 6.19.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
    # The image makes a user only in an empty volume. This sets one in any volume, as mongod's built-in user,
    # whose password is the key: so mongod never runs unlocked.
    command:
      - bash
      - -ec
      - |
        umask 077
        random() { od -An -N24 -tx1 /dev/urandom | tr -d ' \n'; }
        [ -s /run/mongodb/password ] || random > /run/mongodb/password
        chown 1000 /run/mongodb/password # The roles' user.
        echo "uri: mongodb://pricewatch:$$(cat /run/mongodb/password)@127.0.0.1/pricewatch" > /run/mongodb/login.yml
        random > /data/configdb/key
        until HOME=/tmp mongosh --quiet --nodb --eval '
          const [key, pwd] = ["/data/configdb/key", "/run/mongodb/password"].map((f) => fs.readFileSync(f, "utf8"));
          const data = connect("mongodb://__system:" + key + "@127.0.0.1/pricewatch?authSource=local");
          const login = { pwd, roles: ["dbOwner"] };
          if (data.getUser("pricewatch")) data.updateUser("pricewatch", login);
          else data.createUser({ user: "pricewatch", ...login });
        '; do sleep 1; done &
        exec docker-entrypoint.sh mongod --quiet --auth --keyFile /data/configdb/key \
          --setParameter enableLocalhostAuthBypass=false
    init: true
    networks: [databases]
    volumes: ["mongodb:/data/db", "mongodb-password:/run/mongodb"]
    stop_grace_period: 40s
    healthcheck:
      # Healthy once the roles can log in.
      test:
        - CMD
        - mongosh
        - --quiet
        - 127.0.0.1/pricewatch
        - --eval
        - db.auth("pricewatch", fs.readFileSync("/run/mongodb/password", "utf8"))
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

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.28.1
    command:
      - --config.file=/etc/prometheus/alertmanager.yml
      - --storage.path=/alertmanager
      - --cluster.listen-address=
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - alertmanager:/alertmanager
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9093/-/ready"]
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
  mongodb-password:
  redis-password:
  prometheus:
  alertmanager:
  grafana:
