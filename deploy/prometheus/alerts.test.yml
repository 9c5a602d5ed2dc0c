# promtool test rules deploy/prometheus/alerts.test.yml
# Samples are a minute apart. Each alert is shown quiet and firing.
rule_files: [alerts.yml]

tests:
  - name: one of our processes is down, beside a healthy one and a stranger
    interval: 1m
    input_series:
      - { series: 'up{job="pricewatch", instance="a"}', values: 0x10 }
      - { series: 'up{job="pricewatch", instance="b"}', values: 1x10 }
      - { series: 'up{job="other", instance="c"}', values: 0x10 }
    alert_rule_test:
      - { alertname: PricewatchProcessDown, eval_time: 4m }
      - alertname: PricewatchProcessDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, job: pricewatch, instance: a }
            exp_annotations: { summary: a does not answer scrapes. }

  - name: Redis restarts quickly, then one process loses MongoDB
    interval: 1m
    input_series:
      - { series: 'pricewatch_database_up{database="redis", instance="a"}', values: 1 0 1x8 }
      - { series: 'pricewatch_database_up{database="mongodb", instance="a"}', values: 1x4 0x5 }
      - { series: 'pricewatch_database_up{database="mongodb", instance="b"}', values: 1x10 }
    alert_rule_test:
      - { alertname: PricewatchDatabaseDown, eval_time: 1m }
      - alertname: PricewatchDatabaseDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, database: mongodb }
            exp_annotations: { summary: A process cannot reach mongodb. }

  - name: one scheduler goes, then the last
    interval: 1m
    input_series:
      - { series: 'pricewatch_watches_overdue{instance="a"}', values: 0 stale }
      - { series: 'pricewatch_watches_overdue{instance="b"}', values: 0x10 stale }
    alert_rule_test:
      - { alertname: PricewatchNoScheduler, eval_time: 10m }
      - alertname: PricewatchNoScheduler
        eval_time: 17m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "No scheduler reports, so no check is being queued." }

  - name: the last worker vanishes with its counters, and later nothing is due
    interval: 1m
    input_series:
      - { series: pricewatch_watches_overdue, values: 5x30 0x10 }
      - { series: pricewatch_check_lateness_seconds_count, values: 0+10x15 stale }
    alert_rule_test:
      - { alertname: PricewatchChecksStalled, eval_time: 15m }
      - alertname: PricewatchChecksStalled
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: Watches are due and none is being checked. }
      - { alertname: PricewatchChecksStalled, eval_time: 40m }

  - name: checks are on time for an hour, then late
    interval: 1m
    input_series:
      - { series: 'pricewatch_check_lateness_seconds_bucket{le="300"}', values: 0+10x60 600x60 }
      - { series: 'pricewatch_check_lateness_seconds_bucket{le="900"}', values: 0+10x120 }
      - { series: 'pricewatch_check_lateness_seconds_bucket{le="+Inf"}', values: 0+10x120 }
    alert_rule_test:
      - { alertname: PricewatchChecksLate, eval_time: 80m }
      - alertname: PricewatchChecksLate
        eval_time: 100m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: More than 5% of checks run over five minutes late. }

  - name: a tenth of checks fail, then half
    interval: 1m
    input_series:
      - { series: 'pricewatch_checks_total{status="ok"}', values: 0+9x120 }
      - { series: 'pricewatch_checks_total{status="blocked"}', values: 0+1x60 69+9x59 }
    alert_rule_test:
      - { alertname: PricewatchChecksFailing, eval_time: 60m }
      - alertname: PricewatchChecksFailing
        eval_time: 120m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: More than a quarter of the last hour's checks gave no price. }

  - name: a handful of checks, all failing
    interval: 1m
    input_series:
      - { series: 'pricewatch_checks_total{status="gone"}', values: 0+0.1x60 }
    alert_rule_test:
      - { alertname: PricewatchChecksFailing, eval_time: 60m }

  - name: stale watches as two schedulers report them, with paused ones left out
    interval: 1m
    input_series:
      - { series: 'pricewatch_watches_stale{instance="a"}', values: 8x70 15x70 }
      - { series: 'pricewatch_watches_stale{instance="b"}', values: 8x70 15x70 }
      - { series: 'pricewatch_watches{status="ok", instance="a"}', values: 100x140 }
      - { series: 'pricewatch_watches{status="ok", instance="b"}', values: 100x140 }
      - { series: 'pricewatch_watches{status="paused", instance="a"}', values: 900x140 }
    alert_rule_test:
      - { alertname: PricewatchWatchesStale, eval_time: 70m }
      - alertname: PricewatchWatchesStale
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: More than a tenth of the watches have no recent price. }

  - name: a shop becomes overloaded and a webhook is disabled
    interval: 1m
    input_series:
      - { series: pricewatch_shops_overloaded, values: 0x70 1x70 }
      - { series: pricewatch_webhooks_disabled, values: 0x70 1x70 }
    alert_rule_test:
      - { alertname: PricewatchShopsOverloaded, eval_time: 70m }
      - { alertname: PricewatchWebhookDisabled, eval_time: 70m }
      - alertname: PricewatchShopsOverloaded
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: A shop has more watches than its request rate can serve on time. }
      - alertname: PricewatchWebhookDisabled
        eval_time: 80m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: A webhook endpoint is disabled and receives no events. }

  - name: deliveries flow, then stop, then one is given up
    interval: 1m
    input_series:
      - { series: pricewatch_deliveries_pending, values: 3x90 }
      - { series: 'pricewatch_deliveries_total{outcome="delivered"}', values: 0+1x30 30x60 }
      - { series: 'pricewatch_deliveries_total{outcome="retrying"}', values: 0+1x90 }
      - { series: 'pricewatch_deliveries_total{outcome="failed"}', values: 0x80 1x10 }
    alert_rule_test:
      - { alertname: PricewatchDeliveriesStuck, eval_time: 30m }
      - alertname: PricewatchDeliveriesStuck
        eval_time: 70m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: Webhooks are pending and none is being delivered. }
      - { alertname: PricewatchDeliveriesAbandoned, eval_time: 80m }
      - alertname: PricewatchDeliveriesAbandoned
        eval_time: 85m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: A webhook will not be tried again unless it is replayed. }
