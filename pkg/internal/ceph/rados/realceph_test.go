package rados

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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
osd open classes on start = false
osd crush initial weight = 0
mgr stats period = 1
mgr tick period = 1
paxos propose interval = 0.1
osd pool default size = 1
osd pool default pg autoscale mode = off
mon data avail warn = 0
`, r.identity.fsid, r.dir))
	r.run("monmaptool", "--create", "--fsid", r.identity.fsid, "--addv", "a", "[v2:127.0.0.1:3300,v1:127.0.0.1:6789]", "monmap")
	t.Cleanup(func() {
		for entity := range r.processes {
			r.end(entity, os.Kill)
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

func (r *realCeph) end(entity string, signal os.Signal) {
	must(r.t, r.processes[entity].Process.Signal(signal))
	if err := r.processes[entity].Wait(); err != nil && signal != os.Kill {
		r.t.Logf("%s ended with: %v", entity, err)
	}
	delete(r.processes, entity)
}

func (r *realCeph) facts() (ceph.Version, identity) { return r.version, r.identity }

func (r *realCeph) stop(daemonType, id string) {
	signal := os.Kill
	// An OSD tells the mons that it goes, which spares the wait for its heartbeats.
	if daemonType == "osd" {
		signal = os.Interrupt
	}
	r.end(daemonType+"."+id, signal)
}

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

func (r *realCeph) startOSD(id int, osd ceph.NewOSD, host, zone string) {
	name, dir := strconv.Itoa(id), filepath.Join(r.dir, ceph.OSDEntity(id))
	must(r.t, errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700)))
	keyring := r.writeKeyring(ceph.OSDEntity(id)+"/keyring", ceph.Keyring{{Entity: ceph.OSDEntity(id), Key: osd.Key}})
	r.run("ceph-osd", "-i", name, "--mkfs", "--osd-uuid", osd.UUID, "--keyring", keyring)
	r.start("osd", name, "--public-addr", "127.0.0.1", "--keyring", keyring, "--crush-location", "root=default zone="+zone+" host="+host)
}

func (r *realCeph) addImages(pool string) {
	// librbd takes a pool as prepared if it finds its own mark there.
	mark := func() string { return r.run("rados", "--keyring", "keyring", "--pool", pool, "get", "rbd_info", "-") }
	ours := mark()
	for _, args := range []string{
		"create --size 1 disk", "create --size 1 old", "trash mv old", "namespace create --namespace tenant",
		"create --size 1 --namespace tenant disk",
	} {
		r.run("rbd", append(strings.Fields(args), "--keyring", "keyring", "--pool", pool)...)
	}
	if theirs := mark(); theirs != ours {
		r.t.Errorf("librbd prepared the pool again: it wrote %q over %q", theirs, ours)
	}
}

func (r *realCeph) addSubvolume(conn ceph.Conn, filesystem, group, name string) {
	command := fmt.Appendf(nil, `{"prefix":"fs subvolume create","vol_name":%q,"group_name":%q,"sub_name":%q}`, filesystem, group, name)
	_, err := conn.Command(r.t.Context(), command, nil)
	must(r.t, err)
}

func (r *realCeph) dial(ctx context.Context, t ceph.Target) (ceph.Conn, error) { return Dial(ctx, t) }

var (
	keyValue = regexp.MustCompile(`"key":"A[Qg][^"]+"`)
	// Of a reply, these tell of the machine that ran the test or list every option of every mgr module.
	bulk = regexp.MustCompile(`^(available_modules|always_on_modules|active_clients|container_.*|cpu|hostname|` +
		`kernel_.*|mem_.*|osd_data|network_.*|devices|device_.*)$`)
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
		decoder := json.NewDecoder(strings.NewReader(
			keyValue.ReplaceAllString(string(output), `"key":"AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA=="`)))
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
