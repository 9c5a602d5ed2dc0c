{{- $repository := required "Set image.repository to where you pushed the image." .Values.image.repository }}
{{- $secret := required "Set existingSecret to a Secret with REDIS_URL, MONGODB_URL and PRICEWATCH_ADMIN_TOKEN." .Values.existingSecret }}
{{- range $role := list "api" "scheduler" "worker" }}
{{- $values := index $.Values $role }}
{{- $renders := and $.Values.browser.enabled (ne $role "scheduler") }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "pricewatch.name" $ }}-{{ $role }}
  labels:
    {{- include "pricewatch.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
spec:
  {{- if not (and (eq $role "worker") $.Values.keda.enabled) }}
  replicas: {{ $values.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "pricewatch.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "pricewatch.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
      {{- with $values.podAnnotations }}
      annotations: {{- include "pricewatch.texts" . | nindent 8 }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      # Service links would add variables such as PRICEWATCH_API_PORT=tcp://… among the settings.
      enableServiceLinks: false
      # A process drains for up to 30 s.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $values.nodeSelector }}
      nodeSelector: {{- include "pricewatch.texts" . | nindent 8 }}
      {{- end }}
      {{- with pick $values "tolerations" "affinity" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      containers:
        - name: {{ $role }}
          image: "{{ $repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}{{ if $renders }}-browser{{ end }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [{{ $role }}]
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - name: PRICEWATCH_SECRET_KEY
              valueFrom:
                secretKeyRef: { name: {{ $secret | quote }}, key: PRICEWATCH_SECRET_KEY, optional: true }
            {{- $keys := list "REDIS_URL" "MONGODB_URL" }}
            {{- if eq $role "api" }}{{ $keys = append $keys "PRICEWATCH_ADMIN_TOKEN" }}{{ end }}
            {{- range concat $keys ($.Values.secretSettings | default list) ($values.secretSettings | default list) | uniq }}
            - name: {{ . }}
              valueFrom:
                secretKeyRef: { name: {{ $secret | quote }}, key: {{ . }} }
            {{- end }}
            {{- $settings := mergeOverwrite (dict) ($.Values.settings | default dict) ($values.settings | default dict) }}
            {{- range $name, $value := include "pricewatch.texts" $settings | fromYaml }}
            - name: {{ $name }}
              value: {{ $value | quote }}
            {{- end }}
          # Only readiness depends on the databases: restarting a process would not bring them back.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          {{- if eq $role "api" }}
          # Keeps answering while the Service stops routing to this pod.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          {{- end }}
          resources: {{- toYaml (ternary $.Values.browser.resources $values.resources (and $renders (eq $role "worker"))) | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
{{- end }}
