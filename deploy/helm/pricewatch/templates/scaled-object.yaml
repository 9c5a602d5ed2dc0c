{{- if .Values.keda.enabled }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ include "pricewatch.name" . }}-worker
  labels:
    {{- include "pricewatch.labels" . | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ include "pricewatch.name" . }}-worker
  minReplicaCount: {{ .Values.keda.minReplicas }}
  maxReplicaCount: {{ .Values.keda.maxReplicas }}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ required "Set keda.prometheusUrl to a Prometheus that scrapes pricewatch." .Values.keda.prometheusUrl | quote }}
        # Delayed jobs and overdue watches may be waiting for a shop's turn, which more workers cannot hasten.
        query: >-
          sum(max by (queue, state) (pricewatch_queue_depth{state=~"waiting|active",
          namespace="{{ .Release.Namespace }}", pod=~"{{ include "pricewatch.name" . }}-scheduler-.*"}))
        threshold: {{ .Values.keda.jobsPerWorker | quote }}
{{- end }}
