package mgragent

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"net"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	watch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

// serve answers on an admin socket, and fails the test on a command that a mgr would log as unknown.
func serve(t *testing.T, replies map[string]string) string {
	socket := filepath.Join(t.TempDir(), "s")
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	t.Cleanup(func() {
		if err := listener.Close(); err != nil {
			t.Error(err)
		}
		<-done
	})
	go func() {
		defer close(done)
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			var command struct{ Prefix string }
			request, readErr := bufio.NewReader(conn).ReadBytes(0)
			decodeErr := json.Unmarshal(request[:max(len(request)-1, 0)], &command)
			reply, known := replies[command.Prefix]
			_, writeErr := conn.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(reply))), reply...))
			if err := errors.Join(readErr, decodeErr, writeErr, conn.Close()); err != nil || !known {
				t.Errorf("command %q: %v", command.Prefix, err)
			}
		}
	}()
	return socket
}

func TestReadRole(t *testing.T) {
	active := map[string]string{"help": `{"mgr_status":"Dump mgr status"}`, "mgr_status": `{"mgrmap_epoch":7,"initialized":false}`}
	for socket, want := range map[string]mgrrole.Reading{
		serve(t, active): {Active: true, Epoch: 7},
		serve(t, map[string]string{"help": `{"status":"show status"}`}): {},
		filepath.Join(t.TempDir(), "none"):                              {},
	} {
		if got, err := ReadRole(t.Context(), socket); got != want || err != nil {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	if _, err := ReadRole(t.Context(), serve(t, map[string]string{"help": "{"})); err == nil {
		t.Error("a garbled reply was taken for a role")
	}
}

func podLabelled(reading mgrrole.Reading) *fake.Clientset {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "mgr"}}
	reading.Apply(pod)
	return fake.NewClientset(pod)
}

func podOf(t *testing.T, client *fake.Clientset) *corev1.Pod {
	pod, err := client.CoreV1().Pods("ns").Get(t.Context(), "mgr", metav1.GetOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return pod
}

func TestCutOffMgrDoesNotUndoTheOperator(t *testing.T) {
	for epoch, want := range map[uint64]string{7: mgrrole.Standby, 8: mgrrole.Active, 9: mgrrole.Active} {
		client := podLabelled(mgrrole.Reading{Epoch: 8})
		watcher := Watcher{Pods: client.CoreV1().Pods("ns"), Pod: "mgr", Read: func(context.Context) (mgrrole.Reading, error) {
			return mgrrole.Reading{Active: true, Epoch: epoch}, nil
		}}
		err := watcher.Check(t.Context(), podOf(t, client))
		if got := podOf(t, client).Labels[mgrrole.Label]; got != want || err != nil {
			t.Errorf("active in epoch %d, demoted in 8: got %s, %v", epoch, got, err)
		}
	}
}

func TestRunOutlivesFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := podLabelled(mgrrole.Reading{})
		var answers atomic.Bool
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go Watcher{Pods: client.CoreV1().Pods("ns"), Pod: "mgr", Read: func(context.Context) (mgrrole.Reading, error) {
			if !answers.Load() {
				return mgrrole.Reading{}, errors.New("timed out")
			}
			return mgrrole.Reading{Active: true, Epoch: 1}, nil
		}}.Run(ctx)
		time.Sleep(5 * time.Second)
		answers.Store(true)
		time.Sleep(2 * time.Second)
		if got := podOf(t, client).Labels[mgrrole.Label]; got != mgrrole.Active {
			t.Errorf("the pod is %s", got)
		}
		client.ClearActions()
		if time.Sleep(time.Minute); len(client.Actions()) > 0 {
			t.Errorf("a settled sidecar called the API server: %v", client.Actions())
		}
	})
}

func TestTheLabelFollowsTheMgrWhileWatchesFail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := podLabelled(mgrrole.Reading{Active: true, Epoch: 1})
		client.PrependWatchReactor("pods", func(clienttesting.Action) (bool, watch.Interface, error) {
			failed := watch.NewFakeWithChanSize(1, false)
			failed.Error(&apierrors.NewTimeoutError("Too large resource version", 1).ErrStatus)
			return true, failed, nil
		})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		standby := func(context.Context) (mgrrole.Reading, error) { return mgrrole.Reading{}, nil }
		go Watcher{Pods: client.CoreV1().Pods("ns"), Pod: "mgr", Read: standby}.Run(ctx)
		time.Sleep(5 * time.Second)
		if got := podOf(t, client).Labels[mgrrole.Label]; got != mgrrole.Standby {
			t.Errorf("the pod is %s", got)
		}
	})
}
