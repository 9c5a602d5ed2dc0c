{{- if .Values.prometheusRule.rules }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "pricewatch.name" . }}
  labels:
    {{- merge (include "pricewatch.labels" . | fromYaml) .Values.prometheusRule.labels | include "pricewatch.texts" | nindent 4 }}
spec:
  {{- .Values.prometheusRule.rules | nindent 2 }}
{{- end }}
