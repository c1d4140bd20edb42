package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const clientOptions = `[global]
keyring = /dev/null
client_mount_timeout = 20
rados_mon_op_timeout = 20
rados_osd_op_timeout = 60
mon_client_ping_interval = 2
mon_client_ping_timeout = 6
mon_client_hunt_interval = 1
mon_client_hunt_interval_max_multiple = 2
`

// ClientDir is the /tmp and the working directory of Ceph's tools. Pass files to them through it.
func (c *Cluster) ClientDir() string {
	return filepath.Join(c.lab.ownerDir(c.lab.Namespace), "client-"+c.Namespace)
}

// writeConfig points Ceph's tools at the cluster. If its identity objects are gone, the last config stays.
func (c *Cluster) writeConfig(ctx context.Context) error {
	path := filepath.Join(c.ClientDir(), "ceph.conf")
	config, err := c.readConfig(ctx)
	if err != nil {
		if exists(path) {
			return nil
		}
		return err
	}
	if err := os.MkdirAll(c.ClientDir(), 0o700); err != nil {
		return err
	}
	draft := fmt.Sprint(path, ".", time.Now().UnixNano()) // a tool may be reading the last one
	if err := os.WriteFile(draft, []byte(config), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func (c *Cluster) readConfig(ctx context.Context) (string, error) {
	core := c.lab.Kube.CoreV1()
	secret, err := core.Secrets(c.Namespace).Get(ctx, "rook-ceph-mon", metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	endpoints, err := core.ConfigMaps(c.Namespace).Get(ctx, "rook-ceph-mon-endpoints", metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	var mons []string
	for mon := range strings.SplitSeq(endpoints.Data["data"], ",") {
		if _, address, found := strings.Cut(mon, "="); found {
			mons = append(mons, "v2:"+strings.TrimSuffix(strings.TrimSuffix(address, ":6789"), ":3300")+":3300")
		}
	}
	if len(mons) == 0 {
		return "", fmt.Errorf("%s lists no mon yet", endpoints.Name)
	}
	return fmt.Sprintf("%smon_host = %s\nkey = %s\n", clientOptions, strings.Join(mons, ","), secret.Data["ceph-secret"]), nil
}

// ToolCommand prepares a run of ceph, rados, rbd, radosgw-admin or any other program of the Ceph 20 image.
func (c *Cluster) ToolCommand(ctx context.Context, tool string, args ...string) *exec.Cmd {
	cmd := labCommand(ctx, append([]string{"client", c.ClientDir(), tool}, args...)...)
	if err := c.writeConfig(ctx); err != nil {
		cmd.Err = err
	}
	return cmd
}

// TryTool runs one of Ceph's programs as client.admin, for at most 90 seconds.
func (c *Cluster) TryTool(tool string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(c.lab.Ctx, 90*time.Second)
	defer cancel()
	return output(c.ToolCommand(ctx, tool, args...))
}

// Tool is TryTool for a run that must succeed.
func (c *Cluster) Tool(tool string, args ...string) string {
	c.lab.T.Helper()
	out, err := c.TryTool(tool, args...)
	c.lab.Must(err)
	return out
}

// Ceph runs the ceph command, which costs half a second of CPU. To poll, use Query.
func (c *Cluster) Ceph(args ...string) string {
	c.lab.T.Helper()
	return c.Tool("ceph", args...)
}

// Query sends a command over a lasting connection and decodes its JSON reply, unless reply is nil.
// Arguments are pairs of name and value: Query(&metadata, "osd metadata", "id", 0).
func (c *Cluster) Query(reply any, prefix string, args ...any) error {
	command := map[string]any{"prefix": prefix, "format": "json"}
	for i := 0; i+1 < len(args); i += 2 {
		command[fmt.Sprint(args[i])] = args[i+1]
	}
	request, err := json.Marshal(command)
	if err != nil {
		return err
	}
	out, err := c.client.command(request)
	if err != nil {
		return fmt.Errorf("%s: %w", prefix, err)
	}
	if reply == nil {
		return nil
	}
	return json.Unmarshal(out, reply)
}

// CephStatus is the part of "ceph status" that tests often need.
type CephStatus struct {
	FSID   string
	Health struct{ Status string }
	Quorum []string `json:"quorum_names"`
	MonMap struct {
		Mons int `json:"num_mons"`
	}
	MgrMap struct {
		Available bool
		Standbys  int `json:"num_standbys"`
	}
	OSDMap struct {
		OSDs int `json:"num_osds"`
		Up   int `json:"num_up_osds"`
		In   int `json:"num_in_osds"`
	}
	PGMap struct {
		PGs    int `json:"num_pgs"`
		States []struct {
			Name  string `json:"state_name"`
			Count int
		} `json:"pgs_by_state"`
	}
}

// Clean tells whether every placement group is active and clean.
func (s CephStatus) Clean() bool {
	clean := 0
	for _, state := range s.PGMap.States {
		if strings.HasPrefix(state.Name, "active+clean") {
			clean += state.Count
		}
	}
	return clean == s.PGMap.PGs
}

// WaitForCeph waits until Ceph's own status passes the check, and returns that status.
func (c *Cluster) WaitForCeph(what string, timeout time.Duration, check func(CephStatus) bool) (status CephStatus) {
	c.lab.T.Helper()
	c.lab.Eventually(what, timeout, func() error {
		status = CephStatus{}
		if err := c.Query(&status, "status"); err != nil || check(status) {
			return err
		}
		return fmt.Errorf("status is %+v", status)
	})
	return status
}
