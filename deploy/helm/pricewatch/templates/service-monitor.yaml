{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "pricewatch.name" . }}-metrics
  labels:
    {{- include "pricewatch.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  # A pod that has lost a database is not ready, and its metrics say which one.
  publishNotReadyAddresses: true
  selector:
    {{- include "pricewatch.selector" . | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "pricewatch.name" . }}
  labels:
    {{- merge (include "pricewatch.labels" . | fromYaml) .Values.serviceMonitor.labels | include "pricewatch.texts" | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "pricewatch.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      relabelings:
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: role
{{- end }}
