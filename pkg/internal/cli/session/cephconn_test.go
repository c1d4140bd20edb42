package session

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// scriptedProcess plays cephConnProgram. A command's prefix says how it behaves.
func scriptedProcess(ctx context.Context, command PodCommand) error {
	for requests := json.NewDecoder(command.In); ; {
		var request cephRequest
		if err := requests.Decode(&request); err != nil {
			return err
		}
		reply := cephReply{Output: request.Input}
		switch {
		case strings.Contains(request.Command, "refuse"):
			reply.Errno = syscall.ENOENT
		case strings.Contains(request.Command, "hang"):
			<-ctx.Done()
			return ctx.Err()
		case strings.Contains(request.Command, "crash"):
			_, err := io.WriteString(command.ErrOut, "no module rados")
			return errors.Join(err, ExitCode(1))
		}
		if err := json.NewEncoder(command.Out).Encode(reply); err != nil {
			return err
		}
	}
}

func TestOneProcessCarriesCommandsUntilItFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, started := &Connection{}, make(chan struct{}, 10)
		r.Exec = func(ctx context.Context, _ *corev1.Pod, command PodCommand) error {
			started <- struct{}{}
			return scriptedProcess(ctx, command)
		}
		conn := &podConn{session: &Session{Connection: r}, pod: &corev1.Pod{}, monPodEnv: []string{"env"}}
		defer conn.Close()
		send := func(prefix string) ([]byte, error) {
			return conn.Command(t.Context(), []byte(`{"prefix": "`+prefix+`"}`), []byte("a\nb"))
		}
		if _, err := send("refuse"); !ceph.IsNotFound(err) {
			t.Errorf("a refusal gave %v", err)
		}
		if _, err := send("hang"); !ceph.IsTimeout(err) || len(started) != 1 {
			t.Errorf("a hang gave %v after %d starts", err, len(started))
		}
		if _, err := send("crash"); err == nil || !strings.Contains(err.Error(), "no module rados") {
			t.Errorf("a crash gave %v", err)
		}
		if output, err := send("echo"); err != nil || string(output) != "a\nb" || len(started) != 3 {
			t.Errorf("got %q, %v after %d starts", output, err, len(started))
		}
	})
}
