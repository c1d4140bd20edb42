{{- /* The operator's objects from install.yaml, with this release's namespace and values. */}}
{{- $repository := required "set image.repository to where you pushed the corvid image" .Values.image.repository }}
{{- $image := printf "%s:%s" $repository (.Values.image.tag | default .Chart.AppVersion) }}
{{- $text := .Files.Get "files/operator.yaml" | replace "corvid-system" (quote .Release.Namespace) }}
{{- range splitList "\n---\n" $text }}
{{- $object := fromYaml . }}
{{- if $object.Error }}{{ fail $object.Error }}{{ end }}
{{- if eq $object.kind "Deployment" }}
  {{- $pod := $object.spec.template.spec }}
  {{- $container := first $pod.containers }}
  {{- $_ := set $object.spec "replicas" $.Values.replicas }}
  {{- $_ = set $pod "tolerations" (concat $pod.tolerations $.Values.tolerations) }}
  {{- range $key, $value := pick $.Values "imagePullSecrets" "nodeSelector" "affinity" "priorityClassName" }}
    {{- if $value }}{{ $_ = set $pod $key $value }}{{ end }}
  {{- end }}
  {{- $_ = set $container "image" $image }}
  {{- $_ = set $container "imagePullPolicy" $.Values.image.pullPolicy }}
  {{- $_ = set $container "resources" $.Values.resources }}
  {{- range $container.env }}
    {{- if eq .name "CORVID_IMAGE" }}{{ $_ = set . "value" $image }}{{ end }}
  {{- end }}
  {{- with $.Values.watchNamespaces }}
    {{- $_ = set $container "env" (append $container.env (dict "name" "CORVID_WATCH_NAMESPACE" "value" (join "," .))) }}
  {{- end }}
{{- end }}
---
{{ toYaml $object }}
{{- end }}
