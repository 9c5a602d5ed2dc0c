{{/* Always holds "pricewatch", which the alert rules look for in the job label. 52 leaves room for "-scheduler". */}}
{{- define "pricewatch.name" -}}
{{- if contains "pricewatch" (trunc 52 .Release.Name) -}}
{{- .Release.Name | trunc 52 | trimSuffix "-" -}}
{{- else -}}
{{- .Release.Name | trunc 41 | trimSuffix "-" }}-pricewatch
{{- end -}}
{{- end }}

{{- define "pricewatch.selector" -}}
app.kubernetes.io/name: pricewatch
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "pricewatch.labels" -}}
{{ include "pricewatch.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
