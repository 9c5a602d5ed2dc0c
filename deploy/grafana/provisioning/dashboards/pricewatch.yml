apiVersion: 1
providers:
  - name: pricewatch
    type: file
    folder: pricewatch
    options:
      path: /etc/grafana/dashboards
