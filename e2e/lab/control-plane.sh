# shellcheck shell=bash
# etcd, the API server, the controller manager and the scheduler, all in the hub.

# shellcheck disable=SC2034
CONTROL_PLANE=(etcd apiserver controller-manager scheduler)

kc() { in_net "$HUB" "$BIN/kubectl" --kubeconfig "$LAB/admin.conf" --cache-dir "$LAB/kubectl-cache" "$@"; }

make_credentials() (
  local new_key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365) token
  cd "$LAB/pki"
  chmod 700 "$LAB"
  openssl req -x509 "${new_key[@]}" -keyout ca.key -out ca.crt -subj /CN=lab-ca
  openssl req -x509 "${new_key[@]}" -keyout api.key -out api.crt -subj /CN=api -CA ca.crt -CAkey ca.key \
    -addext subjectAltName=IP:10.77.0.1,IP:10.78.0.1,DNS:kubernetes.default.svc -addext basicConstraints=CA:FALSE
  openssl ecparam -name prime256v1 -genkey -noout -out sa.key
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >tokens.csv
  cat >"$LAB/admin.conf" <<E
apiVersion: v1
kind: Config
current-context: lab
contexts: [{name: lab, context: {cluster: lab, user: admin}}]
clusters: [{name: lab, cluster: {server: "https://10.77.0.1:6443", certificate-authority-data: $(base64 -w0 ca.crt)}}]
users: [{name: admin, user: {token: "$token"}}]
E
) 2>>"$LAB/log/openssl.log"

start_control_plane() {
  local hub=(nsenter --net="/run/netns/$HUB") pki=$LAB/pki
  cat >"$LAB/audit.yaml" <<E
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Metadata, userGroups: ["system:serviceaccounts"]}, {level: None}]
E
  spawn etcd "${hub[@]}" "$BIN/etcd" --data-dir "$RAM/etcd" --unsafe-no-fsync --log-level error
  spawn apiserver "${hub[@]}" "$BIN/kube-apiserver" --etcd-servers http://127.0.0.1:2379 --advertise-address 10.77.0.1 \
    --tls-cert-file "$pki/api.crt" --tls-private-key-file "$pki/api.key" --token-auth-file "$pki/tokens.csv" \
    --authorization-mode RBAC --service-cluster-ip-range 10.78.0.0/16,fd78::/112 --allow-privileged \
    --service-account-key-file "$pki/sa.key" --service-account-signing-key-file "$pki/sa.key" \
    --service-account-issuer https://kubernetes.default.svc --kubelet-preferred-address-types InternalIP \
    --audit-policy-file "$LAB/audit.yaml" --audit-log-path "$LAB/log/audit.jsonl" --audit-log-maxsize 2000 --audit-log-maxbackup 1
  retry 300 "the API server (log: $LAB/log/apiserver.log)" kc get --raw /readyz
  spawn controller-manager "${hub[@]}" "$BIN/kube-controller-manager" --kubeconfig "$LAB/admin.conf" --leader-elect=false \
    --secure-port 0 --root-ca-file "$pki/ca.crt" --service-account-private-key-file "$pki/sa.key"
  spawn scheduler "${hub[@]}" "$BIN/kube-scheduler" --kubeconfig "$LAB/admin.conf" --leader-elect=false --secure-port 0
}

nodes_ready() { [ "$(kc get nodes --no-headers | grep -cw Ready)" = "${#NODES[@]}" ]; }

signal_apiserver() {
  alive apiserver || die "the API server is not running"
  kill -s "$1" "$(pid_of apiserver)"
}
