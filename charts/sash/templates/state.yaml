{{- /* An uninstall leaves these behind. The ConfigMap stops a later install from ignoring the state by accident. */ -}}
{{- $name := printf "%s-state" .Release.Name }}
{{- $kept := (lookup "v1" "ConfigMap" .Release.Namespace $name).data | default dict }}
{{- /* Values outlive the install that they were meant for, so each start is remembered and serves once. */}}
{{- $start := .Values.restore.savepoint | default (ternary "empty" "" .Values.restore.startEmpty) }}
{{- $starts := get $kept "starts" | splitList "\n" | compact }}
{{- if and .Release.IsInstall $kept }}
{{- if not $start }}
{{- fail (printf "%s was installed here before. Set restore.savepoint to its newest savepoint under %s, or restore.startEmpty=true to start without its state" .Release.Name $kept.location) }}
{{- else if has $start $starts }}
{{- fail (printf "%s has already been started %s, and would write its rows again. Set restore.savepoint to its newest savepoint under %s, or delete the ConfigMap %s if you mean to" .Release.Name (ternary "empty" (printf "from %s" $start) (eq $start "empty")) $kept.location $name) }}
{{- end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ quote $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "sash.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
data:
  location: {{ include "sash.stateUrl" . | quote }}
  starts: {{ append $starts $start | compact | uniq | join "\n" | quote }}
{{- if not (or .Values.storage.url .Values.storage.existingClaim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "sash.claim" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "sash.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ .Values.storage.accessMode }}]
  {{- with .Values.storage.className }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.storage.size | quote }}
{{- end }}
