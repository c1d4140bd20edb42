{{- if .Values.monitoring.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: corvid-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson .Values.monitoring.dashboard.labels }}
data:
  corvid.json: {{ .Files.Get "files/dashboard.json" | toJson }}
{{- end }}
