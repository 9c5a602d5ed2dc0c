{{/* Always holds "pricewatch", which the alert rules look for in the job label. 52 leaves room for "-scheduler". */}}
{{- define "pricewatch.name" -}}
{{- /* Unlike a release's name, a Service's has no dot and starts with a letter. */ -}}
{{- $release := regexReplaceAll "^[0-9]" (replace "." "-" .Release.Name) "pricewatch-${0}" -}}
{{- if contains "pricewatch" (trunc 52 $release) -}}
{{- $release | trunc 52 | trimSuffix "-" -}}
{{- else -}}
{{- $release | trunc 41 | trimSuffix "-" }}-pricewatch
{{- end -}}
{{- end }}

{{/* Kubernetes wants text where YAML has a number or a boolean. Through JSON, or 5000000 would be 5e+06. */}}
{{- define "pricewatch.texts" -}}
{{- $texts := dict }}
{{- range $key, $value := . }}{{ $_ := set $texts $key (ternary $value (toJson $value) (kindIs "string" $value)) }}{{ end }}
{{- toYaml $texts }}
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
