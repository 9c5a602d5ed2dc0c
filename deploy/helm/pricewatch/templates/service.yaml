apiVersion: v1
kind: Service
metadata:
  name: {{ include "pricewatch.name" . }}-api
  labels:
    {{- include "pricewatch.labels" . | nindent 4 }}
    app.kubernetes.io/component: api
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "pricewatch.selector" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
