# Alerts reach nobody until the receiver below has an address. Fill one in, then:
#   docker compose restart alertmanager
route:
  receiver: team
  group_by: [alertname]
  group_wait: 30s
  repeat_interval: 12h

receivers:
  - name: team
    # webhook_configs:
    #   - url: https://pager.example/hook
    # slack_configs:
    #   - api_url: https://chat.example/hook
    #     text: "{{ range .Alerts }}{{ .Annotations.summary }} {{ end }}"
