{{- with .Values.settings }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: rook-ceph-operator-config
  namespace: {{ quote $.Release.Namespace }}
data:
  {{- range $key, $value := . }}
  {{ quote $key }}: {{ quote $value }}
  {{- end }}
{{- end }}
