package storage

import (
	"cmp"
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
)

// The mons commit about once a second, all that is then pending. So clients are made many at a time, though fewer
// than a connection has room for.
const (
	fewWorkers = 8
	// ManyWorkers is for kinds that come by the hundred.
	ManyWorkers = 24
)

// Reconciler is a Kind with its type hidden.
type Reconciler struct {
	*kinds.Info
	Queue   string
	Workers int
	Daemons *Daemons
	NewLoop func(*Env) AnyLoop
}

// AnyLoop is the Loop of any kind.
type AnyLoop interface {
	kube.Watched
	Sync(context.Context, cache.ObjectName) (time.Duration, error)
	Select(ctx context.Context, namespace string, which Which) ([]cache.ObjectName, error)
	OnChange(handler func(before, after metav1.Object))
}

// Reconciler hides the kind's type.
func (k Kind[T]) Reconciler() Reconciler {
	return Reconciler{
		Info: k.Info, Queue: cmp.Or(k.Queue, k.Plural), Workers: cmp.Or(k.Workers, fewWorkers), Daemons: k.Daemons,
		NewLoop: func(env *Env) AnyLoop { return newLoop(env, k) },
	}
}

// OnChange is that of the kind's Resource. The missing object is a plain nil.
func (l *Loop[T]) OnChange(handler func(before, after metav1.Object)) {
	orNil := func(obj T) metav1.Object {
		if obj == *new(T) {
			return nil
		}
		return obj
	}
	l.resource.OnChange(func(before, after T) { handler(orNil(before), orNil(after)) })
}
