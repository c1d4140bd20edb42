package rados

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// realCeph runs Ceph's own daemons on loopback. hack/ceph-contract.sh gives it a root and a private network.
type realCeph struct {
	t         *testing.T
	dir       string
	version   ceph.Version
	identity  identity
	processes map[string]*exec.Cmd
}

func newRealCeph(t *testing.T) *realCeph {
	if os.Getenv("CORVID_REAL_CEPH") == "" {
		t.Skip("needs Ceph's daemons: run hack/ceph-contract.sh")
	}
	r := &realCeph{t: t, dir: t.TempDir(), processes: map[string]*exec.Cmd{}}
	var err error
	r.version, err = ceph.ParseVersion(r.run("ceph-mon", "--version"))
	must(t, err)
	r.identity = newIdentity(t, r.version)
	r.writeKeyring("keyring", r.identity.keyring)
	r.write("ceph.conf", fmt.Sprintf(`[global]
fsid = %[1]s
mon host = [v2:127.0.0.1:3300,v1:127.0.0.1:6789]
run dir = %[2]s
log to file = false
mon cluster log to file = false
mon data = %[2]s/mon.$id
mgr data = %[2]s
osd data = %[2]s/osd.$id
osd objectstore = memstore
osd class dir = /nonexistent
osd pool default size = 1
osd pool default pg autoscale mode = off
mon data avail warn = 0
`, r.identity.fsid, r.dir))
	r.run("monmaptool", "--create", "--fsid", r.identity.fsid, "--addv", "a", "[v2:127.0.0.1:3300,v1:127.0.0.1:6789]", "monmap")
	t.Cleanup(func() {
		for entity := range r.processes {
			r.end(entity)
		}
	})
	return r
}

func (r *realCeph) write(name, text string) {
	must(r.t, os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o600))
}

func (r *realCeph) writeKeyring(name string, keyring ceph.Keyring) string {
	text, err := keyring.Format()
	must(r.t, err)
	r.write(name, text)
	return filepath.Join(r.dir, name)
}

func (r *realCeph) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "CEPH_CONF="+filepath.Join(r.dir, "ceph.conf"))
	return cmd
}

func (r *realCeph) run(program string, args ...string) string {
	output, err := r.command(program, args...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func (r *realCeph) start(daemonType, id string, args ...string) {
	cmd := r.command("ceph-"+daemonType, append([]string{"-f", "-i", id}, args...)...)
	must(r.t, cmd.Start())
	r.processes[daemonType+"."+id] = cmd
}

func (r *realCeph) end(entity string) {
	must(r.t, r.processes[entity].Process.Signal(os.Interrupt))
	if err := r.processes[entity].Wait(); err != nil {
		r.t.Logf("%s ended with: %v", entity, err)
	}
	delete(r.processes, entity)
}

func (r *realCeph) facts() (ceph.Version, identity) { return r.version, r.identity }

func (r *realCeph) stop(daemonType, id string) { r.end(daemonType + "." + id) }

func (r *realCeph) startMon(name, address, zone string) {
	ip, _, err := net.SplitHostPort(address)
	must(r.t, err)
	mkfs := []string{"--mkfs", "-i", name, "--keyring", "keyring", "--public-addr", ip}
	if name == "a" {
		mkfs = append(mkfs, "--monmap", "monmap")
	}
	r.run("ceph-mon", mkfs...)
	r.start("mon", name, "--public-addr", ip, "--set-crush-location", "zone="+zone)
}

func (r *realCeph) startMgr(user ceph.User) {
	r.start("mgr", strings.TrimPrefix(user.Entity, "mgr."), "--public-addr", "127.0.0.1",
		"--keyring", r.writeKeyring(user.Entity+".keyring", ceph.Keyring{user}))
}

func (r *realCeph) startMDS(user ceph.User) {
	r.start("mds", strings.TrimPrefix(user.Entity, "mds."), "--public-addr", "127.0.0.1",
		"--keyring", r.writeKeyring(user.Entity+".keyring", ceph.Keyring{user}))
}

func (r *realCeph) startOSD(conn ceph.Conn, uuid string, user ceph.User) {
	_, err := conn.Command(r.t.Context(), fmt.Appendf(nil, `{"prefix":"osd new","uuid":%q}`, uuid), nil)
	must(r.t, err)
	must(r.t, ceph.NewClient(conn).AuthImport(r.t.Context(), user))
	must(r.t, os.Mkdir(filepath.Join(r.dir, "osd.0"), 0o700))
	keyring := r.writeKeyring("osd.0/keyring", ceph.Keyring{user})
	r.run("ceph-osd", "-i", "0", "--mkfs", "--osd-uuid", uuid, "--keyring", keyring)
	r.start("osd", "0", "--public-addr", "127.0.0.1", "--keyring", keyring, "--crush-location", "root=default host=n1")
}

func (r *realCeph) dial(ctx context.Context, t ceph.Target) (ceph.Conn, error) { return Dial(ctx, t) }

var (
	keyValue = regexp.MustCompile(`"key":"A[Qg][^"]+"`)
	// Of a reply, these tell of the machine that ran the test or list every option of every mgr module.
	bulk = regexp.MustCompile(`^(available_modules|always_on_modules|active_clients|container_.*|cpu|hostname|kernel_.*|mem_.*|osd_data|network_.*|devices|device_.*)$`)
)

// record stores replies as the parsers' test data, with keys zeroed.
func (r *realCeph) record(conn ceph.Conn) {
	root := os.Getenv("CORVID_RECORD")
	if root == "" {
		return
	}
	dir := filepath.Join(root, fmt.Sprintf("ceph-%d", r.version.Major))
	must(r.t, os.MkdirAll(dir, 0o755))
	for _, prefix := range []string{
		"status", "health", "quorum_status", "mgr stat", "mgr dump", "osd dump", "versions",
		"mon metadata", "mgr metadata", "osd metadata", "auth ls", "config dump",
	} {
		output, err := conn.Command(r.t.Context(), fmt.Appendf(nil, `{"prefix":%q,"format":"json"}`, prefix), nil)
		must(r.t, err)
		var reply any
		decoder := json.NewDecoder(strings.NewReader(keyValue.ReplaceAllString(string(output), `"key":"AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA=="`)))
		decoder.UseNumber()
		must(r.t, decoder.Decode(&reply))
		dropBulk(reply)
		output, err = json.Marshal(reply)
		must(r.t, err)
		must(r.t, os.WriteFile(filepath.Join(dir, strings.ReplaceAll(prefix, " ", "-")+".json"), append(output, '\n'), 0o644))
	}
}

func dropBulk(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropBulk(item)
		}
	case map[string]any:
		for name, item := range value {
			if bulk.MatchString(name) {
				delete(value, name)
			}
			dropBulk(item)
		}
	}
}
