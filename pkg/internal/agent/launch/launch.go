// Package launch has what every agent command needs to start a Ceph daemon or to report back.
package launch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

const (
	terminationLog = "/dev/termination-log"
	// The kubelet cuts a longer termination message.
	maxReport = 4096
)

// Owner is the image's ceph user, whose ids differ from one image to the next.
type Owner struct{ UID, GID int }

// CephUser looks the ceph user up in the image.
func CephUser() (Owner, error) {
	account, err := user.Lookup("ceph")
	if err != nil {
		return Owner{}, fmt.Errorf("the image has no ceph user: %w", err)
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	return Owner{uid, gid}, errors.Join(uidErr, gidErr)
}

// Own makes each directory if need be, and gives the owner all that it holds. It follows no link.
func (o Owner) Own(dirs ...string) error {
	for _, dir := range dirs {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				err = os.Lchown(path, o.UID, o.GID)
			}
			// Other daemons share the log and socket directories, and remove files as we walk.
			if os.IsNotExist(err) {
				return nil
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("give %s to the ceph user: %w", dir, err)
		}
	}
	return nil
}

// OwnDaemonDirs gives the ceph user the log, crash and socket directories, and any others.
func OwnDaemonDirs(others ...string) error {
	owner, err := CephUser()
	if err != nil {
		return err
	}
	return owner.Own(append([]string{cephpod.LogDir, cephpod.CrashDir, cephpod.CrashDir + "/posted", cephpod.SocketDir}, others...)...)
}

// Exec replaces this process with a program on PATH, which it fits to the container's limits. It returns only on failure.
func Exec(program string, args ...string) error {
	path, err := exec.LookPath(program)
	if err != nil {
		return fmt.Errorf("the image has no %s: %w", program, err)
	}
	if args, err = Fit(program, args); err != nil {
		return err
	}
	return fmt.Errorf("start %s: %w", path, syscall.Exec(path, append([]string{program}, args...), os.Environ()))
}

// Report hands a small result to the operator, as the container's termination message.
func Report[T any](result T) error {
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	if len(encoded) > maxReport {
		return fmt.Errorf("a report of %d bytes does not fit a termination message", len(encoded))
	}
	return os.WriteFile(terminationLog, encoded, 0o644)
}

// Explain leaves a failure where the operator can read it, and puts it in status.
func Explain(failure error) {
	file, err := os.OpenFile(terminationLog, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return
	}
	_, _ = file.WriteString(failure.Error())
	_ = file.Close()
}
