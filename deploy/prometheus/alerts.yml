# Each alert has an entry of the same name in docs/runbook.md.
# Every scheduler reports the same gauges, so they are read with max, never sum.
groups:
  - name: pricewatch
    rules:
      - alert: PricewatchProcessDown
        expr: up{job=~".*pricewatch.*"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      - alert: PricewatchDatabaseDown
        expr: min by (database) (pricewatch_database_up) == 0
        for: 2m # Longer than a restart or an election.
        labels: { severity: critical }
        annotations:
          summary: "A process cannot reach {{ $labels.database }}."

      # A stopped container leaves service discovery, so its `up` vanishes instead of turning 0.
      - alert: PricewatchNoScheduler
        expr: absent(pricewatch_watches_overdue)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No scheduler reports, so no check is being queued.

      - alert: PricewatchChecksStalled
        expr: |
          max(pricewatch_watches_overdue) > 0
          unless sum(rate(pricewatch_check_lateness_seconds_count[5m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Watches are due and none is being checked.

      - alert: PricewatchChecksLate
        expr: histogram_quantile(0.95, sum by (le) (rate(pricewatch_check_lateness_seconds_bucket[15m]))) > 300
        for: 30m # Lets a large import or a restart catch up.
        labels: { severity: warning }
        annotations:
          summary: More than 5% of checks run over five minutes late.

      # With fewer than 20 checks, one bad page would be a large share.
      - alert: PricewatchChecksFailing
        expr: |
          sum(increase(pricewatch_checks_total{status!="ok"}[1h])) / sum(increase(pricewatch_checks_total[1h])) > 0.25
          and sum(increase(pricewatch_checks_total[1h])) >= 20
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: More than a quarter of the last hour's checks gave no price.

      - alert: PricewatchWatchesStale
        expr: max(pricewatch_watches_stale) / sum(max by (status) (pricewatch_watches{status!="paused"})) > 0.1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: More than a tenth of the watches have no recent price.

      - alert: PricewatchShopsOverloaded
        expr: max(pricewatch_shops_overloaded) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: A shop has more watches than its request rate can serve on time.

      # Retries back off to hours apart, so this reads the backlog and not the rate of attempts.
      # The backlog leaves out paused webhooks.
      - alert: PricewatchDeliveriesStuck
        expr: |
          max(pricewatch_deliveries_pending) > 0
          unless sum(increase(pricewatch_deliveries_total{outcome="delivered"}[15m])) > 0
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: Webhooks are pending and none is being delivered.

      - alert: PricewatchDeliveriesAbandoned
        expr: sum(increase(pricewatch_deliveries_total{outcome="failed"}[1h])) > 0
        labels: { severity: critical }
        annotations:
          summary: A webhook will not be tried again unless it is replayed.

      - alert: PricewatchWebhookDisabled
        expr: max(pricewatch_webhooks_disabled) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A webhook endpoint is disabled and receives no events.
