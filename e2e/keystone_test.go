package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
)

// hubCertificate is its own CA, and serves both ends of a connection to the lab's hub.
type hubCertificate struct{ cert, key string }

func newHubCertificate(lab *harness.Lab, name string) hubCertificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	lab.Must(err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.ParseIP("10.77.0.1")}, IsCA: true, BasicConstraintsValid: true,
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(2 * time.Hour),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	lab.Must(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	lab.Must(err)
	return hubCertificate{
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})),
	}
}

// tlsFront puts TLS before a server. While it is frozen, it takes requests and answers none.
type tlsFront struct {
	hubCertificate
	url    string
	frozen *atomic.Bool
}

func startTLSFront(lab *harness.Lab, name, backend string, clients tls.ClientAuthType) tlsFront {
	front := tlsFront{hubCertificate: newHubCertificate(lab, name), frozen: new(atomic.Bool)}
	target, err := url.Parse(backend)
	lab.Must(err)
	pair, err := tls.X509KeyPair([]byte(front.cert), []byte(front.key))
	lab.Must(err)
	proxy := &httputil.ReverseProxy{Transport: &http.Transport{}, Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for front.frozen.Load() {
			time.Sleep(100 * time.Millisecond)
		}
		proxy.ServeHTTP(w, r)
	}))
	lab.Must(server.Listener.Close())
	server.Listener, err = net.Listen("tcp", "10.77.0.1:0")
	lab.Must(err)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{pair}, ClientAuth: clients, ClientCAs: x509.NewCertPool()}
	server.TLS.ClientCAs.AddCert(pair.Leaf)
	server.StartTLS()
	lab.T.Cleanup(func() { front.frozen.Store(false); server.Close() })
	front.url = server.URL
	return front
}

// httpCall returns the reply's status, headers and body. A status of 0 comes with the error's text.
func httpCall(method, url, body string, headers ...string) (int, http.Header, string) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return 0, nil, err.Error()
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := (&http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
	if err != nil {
		return 0, nil, err.Error()
	}
	reply, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return 0, nil, err.Error()
	}
	return response.StatusCode, response.Header, string(reply)
}

// labKeystone is Debian's Keystone, with the user admin in the project admin.
type labKeystone struct {
	lab           *harness.Lab
	url, password string
}

func startLabKeystone(lab *harness.Lab) labKeystone {
	dir, k := lab.T.TempDir(), labKeystone{lab: lab, password: rand.Text()}
	config := filepath.Join(dir, "keystone.conf")
	lab.Must(os.WriteFile(config, fmt.Appendf(nil, "[DEFAULT]\nlog_file = %[1]s/log\n[database]\nconnection = sqlite:///%[1]s/db\n"+
		"[identity]\npassword_hash_rounds = 4\n[fernet_tokens]\nkey_repository = %[1]s/keys\n"+
		"[fernet_receipts]\nkey_repository = %[1]s/keys\n[credential]\nkey_repository = %[1]s/keys\n", dir), 0o600))
	lab.Must(os.Mkdir(dir+"/keys", 0o700))
	for _, name := range []string{"0", "1"} {
		key := base64.URLEncoding.AppendEncode(nil, []byte((rand.Text() + rand.Text())[:32]))
		lab.Must(os.WriteFile(dir+"/keys/"+name, key, 0o600))
	}
	manage := lab.Run("tool", "keystone-manage")
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Env = []string{"HOME=" + dir, "PATH=/usr/bin:/bin", "OS_BOOTSTRAP_PASSWORD=" + k.password}
		return cmd
	}
	lab.Output(command(manage, "--config-file", config, "db_sync"))
	lab.Output(command(manage, "--config-file", config, "bootstrap"))
	port := fmt.Sprint(unusedPort(lab, "127.0.0.1"))
	k.url = "http://127.0.0.1:" + port
	server := command(filepath.Join(filepath.Dir(manage), "keystone-wsgi-public"), "--host", "127.0.0.1",
		"--port", port, "--", "--config-file", config)
	lab.Must(server.Start())
	lab.T.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	lab.Eventually("Keystone answers", 3*time.Minute, func() error {
		if status, _, body := httpCall(http.MethodGet, k.url+"/v3", ""); status != http.StatusOK {
			log, _ := os.ReadFile(dir + "/log")
			return fmt.Errorf("%d %s\n%s", status, body, log)
		}
		return nil
	})
	return k
}

// token logs in to the project of the user's own name.
func (k labKeystone) token(user string) string {
	status, header, body := httpCall(http.MethodPost, k.url+"/v3/auth/tokens", fmt.Sprintf(`{"auth": {"identity": {"methods": ["password"],
		"password": {"user": {"name": %[1]q, "password": %[2]q, "domain": {"id": "default"}}}},
		"scope": {"project": {"name": %[1]q, "domain": {"id": "default"}}}}}`, user, k.password), "Content-Type", "application/json")
	if status != http.StatusCreated {
		k.lab.T.Fatalf("%s cannot log in: %d %s", user, status, body)
	}
	return header.Get("X-Subject-Token")
}

// keystoneObject has the fields that a test needs of a user, a project, a role or an EC2 credential.
type keystoneObject struct{ ID, Access, Secret string }

// create returns the one object in the reply, if there is any.
func (k labKeystone) create(method, path, body string) keystoneObject {
	status, _, reply := httpCall(method, k.url+"/v3"+path, body, "X-Auth-Token", k.token("admin"), "Content-Type", "application/json")
	var made map[string]keystoneObject
	if status/100 != 2 || reply != "" && json.Unmarshal([]byte(reply), &made) != nil {
		k.lab.T.Fatalf("%s %s: %d %s", method, path, status, reply)
	}
	for _, object := range made {
		return object
	}
	return keystoneObject{}
}

// addUser makes a user in a project of its own name, and returns the project's id and an EC2 credential.
// The role must be one of Keystone's own, since making one deadlocks on SQLite.
func (k labKeystone) addUser(name, role string) (project string, ec2 keystoneObject) {
	project = k.create(http.MethodPost, "/projects", fmt.Sprintf(`{"project": {"name": %q, "domain_id": "default"}}`, name)).ID
	user := k.create(http.MethodPost, "/users", fmt.Sprintf(`{"user": {"name": %q, "password": %q, "domain_id": "default"}}`,
		name, k.password)).ID
	_, _, reply := httpCall(http.MethodGet, k.url+"/v3/roles?name="+role, "", "X-Auth-Token", k.token("admin"))
	var found struct{ Roles [1]keystoneObject }
	k.lab.Must(json.Unmarshal([]byte(reply), &found))
	k.create(http.MethodPut, "/projects/"+project+"/users/"+user+"/roles/"+found.Roles[0].ID, "")
	return project, k.create(http.MethodPost, "/users/"+user+"/credentials/OS-EC2", fmt.Sprintf(`{"tenant_id": %q}`, project))
}
