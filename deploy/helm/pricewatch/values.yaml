image:
  # Required: where you pushed the image built from deploy/Dockerfile.
  repository: ""
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: a Secret with the keys REDIS_URL, MONGODB_URL and PRICEWATCH_ADMIN_TOKEN.
# Its key PRICEWATCH_SECRET_KEY encrypts stored secrets; without that, they are stored unencrypted.
existingSecret: ""

# Settings for every role, such as PRICEWATCH_SHOP_RATE: "2".
# Behind an ingress, give PRICEWATCH_PUBLIC_URL, such as https://example.com/prices.
settings: {}

# Settings for every role that are further keys of existingSecret, such as [PRICEWATCH_SMTP_URL].
secretSettings: []

# Each role also takes settings and secretSettings of its own, nodeSelector, tolerations, affinity and podAnnotations.
api:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    # The largest import takes about 1 GB.
    limits: { memory: 2Gi }
scheduler:
  replicas: 1
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 512Mi }
worker:
  # Ignored when keda.enabled.
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 384Mi }
    limits: { memory: 1Gi }

# For shops that need JavaScript. The API and the workers then run the image's tag with "-browser" after it,
# and a worker has these resources.
browser:
  enabled: false
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 4Gi }

# The API's Service.
service:
  type: ClusterIP
  port: 8080

# These two need the Prometheus Operator; `labels` is what your Prometheus selects them by.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
prometheusRule:
  # Give it with: --set-file prometheusRule.rules=deploy/prometheus/alerts.yml
  rules: ""
  labels: {}

# Scales workers on the jobs in the queues. Needs KEDA, and a Prometheus that scrapes the schedulers.
keda:
  enabled: false
  prometheusUrl: ""
  minReplicas: 1
  maxReplicas: 10
  jobsPerWorker: 50
