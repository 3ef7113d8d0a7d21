{{/* Not empty if a volume keeps all pods on one node. */}}
{{- define "sash.oneNode" -}}
{{- if and (include "sash.claim" .) (eq .Values.storage.accessMode "ReadWriteOnce") }}true{{ end -}}
{{- end -}}

{{/* The JVM reads JAVA_TOOL_OPTIONS with no shell in between. It joins quoted parts, and Kubernetes reads $$ as $. */}}
{{- define "sash.javaToolOptions" -}}
{{- $options := list -}}
{{- range $key, $value := . -}}
{{- $option := printf "-D%s=%s" $key (include "sash.text" $value) | replace "'" `'"'"'` | replace "$" "$$" -}}
{{- $options = append $options (printf "'%s'" $option) -}}
{{- end -}}
{{- join " " $options -}}
{{- end -}}

{{- define "sash.podTemplate" -}}
{{- $claim := include "sash.claim" . -}}
{{- $oneNode := include "sash.oneNode" . -}}
{{- $annotations := deepCopy .Values.pod.annotations -}}
{{- $env := .Values.pod.env | default list -}}
{{- with .Values.systemProperties -}}
{{- range $env }}{{ if eq .name "JAVA_TOOL_OPTIONS" }}{{ fail "Set either systemProperties or JAVA_TOOL_OPTIONS in pod.env" }}{{ end }}{{ end -}}
{{- $env = append $env (dict "name" "JAVA_TOOL_OPTIONS" "value" (include "sash.javaToolOptions" .)) -}}
{{- end -}}
{{- $mounts := list -}}
{{- $volumes := list -}}
{{- if $claim -}}
{{- $mounts = append $mounts (dict "name" "state" "mountPath" "/state") -}}
{{- $volumes = append $volumes (dict "name" "state" "persistentVolumeClaim" (dict "claimName" $claim)) -}}
{{- end -}}
{{- with .Values.kafkaSecret.name -}}
{{- $mounts = append $mounts (dict "name" "kafka" "mountPath" "/etc/sash/kafka" "readOnly" true) -}}
{{- $volumes = append $volumes (dict "name" "kafka" "secret" (dict "secretName" .)) -}}
{{- end -}}
{{- with .Values.rulesFile.content -}}
{{- $_ := set $annotations "checksum/rules" (sha256sum .) -}}
{{- $mounts = append $mounts (dict "name" "rules" "mountPath" "/etc/sash/rules" "readOnly" true) -}}
{{- $volumes = append $volumes (dict "name" "rules" "configMap" (dict "name" (printf "%s-rules" $.Release.Name))) -}}
{{- end -}}
metadata:
  labels:
    {{- include "sash.podLabels" . | nindent 4 }}
    {{- if $oneNode }}
    sash.dev/claim: {{ $claim | quote }}
    {{- end }}
  {{- with $annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  securityContext:
    runAsNonRoot: true
    runAsUser: 9999
    fsGroup: 9999
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile:
      type: RuntimeDefault
  {{- if $oneNode }}
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels:
              sash.dev/claim: {{ $claim | quote }}
  {{- end }}
  {{- with .Values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- with .Values.pod.nodeSelector }}
  nodeSelector: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with .Values.pod.tolerations }}
  tolerations: {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    - name: flink-main-container
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
      ports:
        - name: metrics
          containerPort: 9249
      {{- with $env }}
      env: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.pod.envFrom }}
      envFrom: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $mounts }}
      volumeMounts: {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- with $volumes }}
  volumes: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end -}}
