package keystore_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	vault "github.com/hashicorp/vault/api"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got the error %q, want one line with %q", err, part)
		}
	}
}

// certificate is its own CA, and serves both ends of a connection on loopback.
type certificate struct{ cert, key, certFile, keyFile string }

func newCertificate(t *testing.T) certificate {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "corvid"}, IsCA: true, BasicConstraintsValid: true,
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, DNSNames: []string{"keys.invalid"},
		KeyUsage:    x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	c := certificate{
		cert: encode("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))),
		key:  encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))),
	}
	c.certFile, c.keyFile = tempFile(t, "cert.pem", c.cert), tempFile(t, "key.pem", c.key)
	return c
}

func tempFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	ok(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func freePort(t *testing.T) int {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { ok(t, listener.Close()) }()
	return listener.Addr().(*net.TCPAddr).Port
}

// serve runs the program that a variable names until the test ends or stop is called, and waits until it listens.
func serve(t *testing.T, variable string, port int, args ...string) (stop func()) {
	if os.Getenv(variable) == "" {
		t.Skipf("%s is not set; make test sets it", variable)
	}
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))
	cmd := exec.Command(os.Getenv(variable), args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = []string{"HOME=" + t.TempDir(), "PATH=/usr/bin:/bin"}, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	ok(t, cmd.Start())
	stop = func() {
		if cmd.ProcessState == nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			_, _ = cmd.Wait(), log.Close()
		}
	}
	t.Cleanup(stop)
	for end := time.Now().Add(3 * time.Minute); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		if conn, err := net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port)); err == nil {
			ok(t, conn.Close())
			return stop
		}
	}
	t.Fatalf("the server does not listen:\n%s", must(os.ReadFile(log.Name())))
	return nil
}

// realVault demands a client's certificate.
type realVault struct {
	*vault.Client
	certificate
	unsealKey string
	stop      func()
}

func startVault(t *testing.T) realVault {
	v, port := realVault{certificate: newCertificate(t)}, freePort(t)
	v.stop = serve(t, "CORVID_VAULT", port, "server", "-config", tempFile(t, "vault.hcl", fmt.Sprintf(`
		disable_mlock = true
		storage "inmem" {}
		listener "tcp" {
			address = "127.0.0.1:%d"
			tls_cert_file = %q
			tls_client_ca_file = %[2]q
			tls_key_file = %q
			tls_require_and_verify_client_cert = true
		}`, port, v.certFile, v.keyFile)))
	config := vault.DefaultConfig()
	config.Address = fmt.Sprintf("https://127.0.0.1:%d", port)
	ok(t, config.ConfigureTLS(&vault.TLSConfig{CACert: v.certFile, ClientCert: v.certFile, ClientKey: v.keyFile}))
	v.Client = must(vault.NewClient(config))
	keys := must(v.Sys().Init(&vault.InitRequest{SecretShares: 1, SecretThreshold: 1}))
	v.SetToken(keys.RootToken)
	v.unsealKey = keys.Keys[0]
	must(v.Sys().Unseal(v.unsealKey))
	for mount, version := range map[string]string{"one": "1", "two": "2"} {
		ok(t, v.Sys().Mount(mount, &vault.MountInput{Type: "kv", Options: map[string]string{"version": version}}))
	}
	ok(t, v.Sys().PutPolicy("osds", `
		path "one/*" { capabilities = ["create", "read", "update", "delete"] }
		path "two/*" { capabilities = ["create", "read", "update", "delete"] }
		path "absent/*" { capabilities = ["create", "read", "update", "delete"] }`))
	// A new engine of version 2 is busy for a moment.
	for tries := 0; ; tries++ {
		if _, err := v.Logical().Write("two/config", map[string]any{"cas_required": true}); err == nil || tries == 600 {
			ok(t, err)
			return v
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func startKMIP(t *testing.T, c certificate) (address string, stop func()) {
	port, dir := freePort(t), t.TempDir()
	config := fmt.Sprintf("[server]\nhostname=127.0.0.1\nport=%d\ncertificate_path=%s\nca_path=%[2]s\nkey_path=%s\nauth_suite=TLS1.2\n"+
		"policy_path=%s\ndatabase_path=%s/db\nenable_tls_client_auth=True\n", port, c.certFile, c.keyFile, t.TempDir(), dir)
	return fmt.Sprintf("127.0.0.1:%d", port), serve(t, "CORVID_PYKMIP", port, "-f", tempFile(t, "server.conf", config), "-l", dir+"/log")
}
