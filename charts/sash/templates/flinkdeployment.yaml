{{- $settings := include "sash.flinkConfiguration" . | fromYaml -}}
{{- range $key, $value := .Values.flinkConfiguration }}{{ $_ := set $settings $key $value }}{{ end -}}
{{- /* No snapshot is ever named here: a rollback or a second install would go back to it again. See `sash restore`. */ -}}
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: {{ include "sash.name" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "sash.labels" . | nindent 4 }}
spec:
  image: {{ printf "%s:%s" .Values.image.repository (include "sash.text" (.Values.image.tag | default .Chart.AppVersion)) | quote }}
  imagePullPolicy: {{ .Values.image.pullPolicy }}
  flinkVersion: v2_2
  serviceAccount: {{ include "sash.serviceAccount" . | quote }}
  job:
    jarURI: local:///opt/sash/sash-job.jar
    args:
      {{- range $name, $value := include "sash.options" . | fromJson }}
      {{- if not (kindIs "invalid" $value) }}
      - {{ printf "--%s=%s" $name (include "sash.text" $value) | quote }}
      {{- end }}
      {{- end }}
    parallelism: {{ int .Values.parallelism }}
    upgradeMode: savepoint
    state: {{ ternary "suspended" "running" .Values.suspended }}
  {{- with .Values.restartNonce }}
  restartNonce: {{ int64 . }}
  {{- end }}
  flinkConfiguration:
    {{- range $key, $value := $settings }}
    {{- if not (kindIs "invalid" $value) }}
    {{ quote $key }}: {{ include "sash.text" $value | quote }}
    {{- end }}
    {{- end }}
  jobManager:
    replicas: {{ int .Values.jobManager.replicas }}
    resource:
      cpu: {{ .Values.jobManager.cpu }}
      memory: {{ .Values.jobManager.memory | quote }}
    {{- if and (gt (int .Values.jobManager.replicas) 1) (not (include "sash.oneNode" .)) }}
    podTemplate:
      spec:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
            labelSelector:
              matchLabels:
                {{- include "sash.podLabels" . | nindent 16 }}
                component: jobmanager
    {{- end }}
  taskManager:
    resource:
      cpu: {{ .Values.taskManager.cpu }}
      memory: {{ .Values.taskManager.memory | quote }}
  podTemplate: {{- include "sash.podTemplate" . | nindent 4 }}
