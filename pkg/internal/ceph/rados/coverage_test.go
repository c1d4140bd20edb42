package rados

import (
	"context"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

// excused gives, for a method of ceph.Client, the reason why the contract cannot run it.
var excused = map[string]string{"Through": "it sends nothing itself; the contract calls the client that it returns"}

// recorder is a connection that notes which method of ceph.Client each use comes from. One that only another
// method calls is not noted, since the contract has not seen its result.
type recorder struct {
	conn    ceph.Conn
	objects ceph.Objects
	called  sync.Map
}

func (r *recorder) note() {
	prefix := reflect.TypeFor[ceph.Client]().PkgPath() + ".(*Client)."
	callers := make([]uintptr, 32)
	frames, outermost := runtime.CallersFrames(callers[:runtime.Callers(0, callers)]), ""
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if method, is := strings.CutPrefix(frame.Function, prefix); is {
			outermost = method
		}
	}
	r.called.Store(outermost, true)
}

func (r *recorder) checkCoverage(t *testing.T) {
	client := reflect.TypeFor[*ceph.Client]()
	for method := range client.Methods() {
		switch _, called := r.called.Load(method.Name); {
		case !called && excused[method.Name] == "":
			t.Errorf("the contract never calls ceph.Client.%s: add it, or excuse it with a reason", method.Name)
		case called && excused[method.Name] != "":
			t.Errorf("the contract calls ceph.Client.%s: drop its excuse", method.Name)
		}
	}
	for name := range excused {
		if _, exists := client.MethodByName(name); !exists {
			t.Errorf("ceph.Client has no method %s: drop its excuse", name)
		}
	}
}

func (r *recorder) Command(ctx context.Context, command, input []byte) ([]byte, error) {
	r.note()
	return r.conn.Command(ctx, command, input)
}

func (r *recorder) Close() {
	r.note()
	r.conn.Close()
}

func (r *recorder) OmapKeys(ctx context.Context, object ceph.Object, prefix string, limit int) ([]string, error) {
	r.note()
	return r.objects.OmapKeys(ctx, object, prefix, limit)
}

func (r *recorder) FindObjects(ctx context.Context, pool string, limit int, match func(ceph.Object) bool) ([]ceph.Object, error) {
	r.note()
	return r.objects.FindObjects(ctx, pool, limit, match)
}

func (r *recorder) SurveyFiles(ctx context.Context, filesystem string, limit int, wanted func(string) bool) (ceph.Files, error) {
	r.note()
	return r.objects.SurveyFiles(ctx, filesystem, limit, wanted)
}

func (r *recorder) InitRBD(ctx context.Context, pool string) error {
	r.note()
	return r.objects.InitRBD(ctx, pool)
}
