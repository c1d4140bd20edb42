// Package apitest starts a real etcd and kube-apiserver on loopback, with install.yaml applied.
// Nothing else of Kubernetes runs: no controller, scheduler or kubelet.
package apitest

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/keyutil"
)

// OperatorUser is who install.yaml runs the operator as.
const OperatorUser = "system:serviceaccount:corvid-system:corvid-operator"

// Server is a running API server.
type Server struct {
	Admin, Operator *rest.Config
	// AdminKubeconfig and OperatorKubeconfig are files that say the same.
	AdminKubeconfig, OperatorKubeconfig string

	dir string
}

// Start runs a server until the test ends. It skips the test unless the environment names the programs.
func Start(t testing.TB) *Server {
	t.Helper()
	for _, name := range []string{"CORVID_ETCD", "CORVID_APISERVER", "CORVID_KUBECTL"} {
		if os.Getenv(name) == "" {
			t.Skipf("needs a real API server: %s is not set, as it is by make test", name)
		}
	}
	s := &Server{dir: t.TempDir()}
	ports := freePorts(t, 3)
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	s.spawn(t, "etcd", os.Getenv("CORVID_ETCD"), "--data-dir=etcd", "--unsafe-no-fsync", "--log-level=error",
		"--quota-backend-bytes=8000000000",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)

	key, err := keyutil.MakeEllipticPrivateKeyPEM()
	must(t, err)
	admin, operator := rand.Text(), rand.Text()
	s.AdminKubeconfig = s.write(t, "admin.conf", fmt.Sprintf(kubeconfig, ports[2], admin))
	s.OperatorKubeconfig = s.write(t, "operator.conf", fmt.Sprintf(kubeconfig, ports[2], operator))
	tokens := fmt.Sprintf("%s,admin,admin,system:masters\n%s,%s,operator,system:serviceaccounts\n", admin, operator, OperatorUser)
	s.spawn(t, "apiserver", os.Getenv("CORVID_APISERVER"), "--etcd-servers="+etcd, "--cert-dir=.",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+ports[2], "--endpoint-reconciler-type=none",
		"--token-auth-file="+s.write(t, "tokens.csv", tokens), "--authorization-mode=RBAC",
		"--service-account-key-file="+s.write(t, "sa.key", string(key)), "--service-account-signing-key-file=sa.key",
		"--service-account-issuer=https://kubernetes.invalid", "--service-cluster-ip-range=198.18.0.0/16", "--allow-privileged",
		"--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
		"--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
		"--audit-policy-file="+s.write(t, "audit.yaml", auditPolicy), "--audit-log-path=audit.jsonl", "--audit-log-maxsize=4000")
	s.retryKubectl(t, "get", "--raw", "/readyz")

	s.Admin, s.Operator = load(t, s.AdminKubeconfig), load(t, s.OperatorKubeconfig)
	s.Kubectl(t, "apply", "--server-side", "-f", Repo(t, "manifests/install.yaml"))
	s.WaitForCRDs(t)
	return s
}

const kubeconfig = `apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters: [{name: test, cluster: {server: "https://127.0.0.1:%s", certificate-authority: apiserver.crt}}]
users: [{name: test, user: {token: %q}}]
`

func load(t testing.TB, path string) *rest.Config {
	config, err := clientcmd.BuildConfigFromFlags("", path)
	must(t, err)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	return config
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// freePorts holds each port until it has them all, so that they differ.
func freePorts(t testing.TB, count int) (ports []string) {
	for range count {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		must(t, err)
		defer func() { must(t, listener.Close()) }()
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

func (s *Server) write(t testing.TB, name, content string) (path string) {
	path = filepath.Join(s.dir, name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (s *Server) spawn(t testing.TB, name, program string, args ...string) {
	log, err := os.Create(filepath.Join(s.dir, name+".log"))
	must(t, err)
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, log, log
	cmd.Env = append(os.Environ(), "GOGC=300") // memory is easier to spare than time
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, cmd.Start())
	must(t, log.Close())
	t.Cleanup(func() {
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // reports the kill
	})
}

// WaitForCRDs waits until all are served. kubectl fails, and does not wait, at one that has no conditions yet.
func (s *Server) WaitForCRDs(t testing.TB) {
	t.Helper()
	s.retryKubectl(t, "wait", "--for=condition=Established", "crd", "--all")
}

func (s *Server) retryKubectl(t testing.TB, args ...string) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(time.Second) {
		out, err := s.TryKubectl("", args...)
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			log, err := os.ReadFile(filepath.Join(s.dir, "apiserver.log"))
			must(t, err)
			t.Fatalf("kubectl %v keeps failing: %s\n%s", args, out, log[max(0, len(log)-4000):])
		}
	}
}
