{{/* A duration such as 90s, 2 h or P1DT2H in whole seconds, without its sign. 0 for anything else. */}}
{{- define "sash.seconds" -}}
{{- $units := dict "^d" 86400 "^h" 3600 "^m($|in)" 60 "^s" 1 "^m(s|illi)" 0.001 -}}
{{- $seconds := 0 -}}
{{- range $part := regexFindAll "[0-9.]+ *[a-z]+" (toString . | lower) -1 -}}
{{- range $unit, $length := $units -}}
{{- if regexMatch $unit (regexFind "[a-z]+" $part) -}}
{{- $seconds = addf $seconds (mulf (regexFind "[0-9.]+" $part) $length) -}}
{{- end -}}
{{- end -}}
{{- end -}}
{{- ceil $seconds | int64 -}}
{{- end -}}

{{/*
The default --state-ttl for .options: .least, or more if the job would refuse that as too short.
Empty where a rules file sets the history, since only the job knows how long that is.
*/}}
{{- define "sash.stateTtl" -}}
{{- $options := .options -}}
{{- $rulesFile := and $options.rules (not (regexMatch "^(kafka|socket):" (toString $options.rules))) -}}
{{- if and .least (eq "state" (toString ($options.approach | default "state"))) (or (not $rulesFile) (get $options "max-window")) -}}
{{- $twice := 0 -}}
{{- range list "window" "max-window" "slide" "lower" "upper" "ttl" "left.ttl" "right.ttl" "max-delay" "grace" -}}
{{- $twice = add $twice (mul 2 (include "sash.seconds" (get $options .))) -}}
{{- end -}}
{{- if gt $twice (include "sash.seconds" .least | int64) }}{{ div (add $twice 86399) 86400 }}d{{ else }}{{ .least }}{{ end -}}
{{- end -}}
{{- end -}}
