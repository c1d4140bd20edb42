package harness

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

const pollInterval = 500 * time.Millisecond

// poll returns check's last error if it never passes.
func poll(ctx context.Context, timeout time.Duration, check func() error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, timeout, true, func(context.Context) (bool, error) {
		err := check()
		if err != nil && (last == nil || ctx.Err() == nil) {
			last = err
		}
		return err == nil, nil
	})
	if err != nil && last != nil {
		return last
	}
	return err
}

// Eventually waits until check returns nil, and fails with its last error otherwise.
func (l *Lab) Eventually(what string, timeout time.Duration, check func() error) {
	l.T.Helper()
	start := time.Now()
	if err := poll(l.Ctx, timeout, check); err != nil {
		if l.Ctx.Err() != nil {
			l.T.Error("the test has used up its Options.Budget")
		}
		l.T.Fatalf("waited %.0f s for %s: %v", time.Since(start).Seconds(), what, err)
	}
	l.Logf("%s", what)
}

// Consistently fails if check returns an error at any time during the period.
func (l *Lab) Consistently(what string, period time.Duration, check func() error) {
	l.T.Helper()
	for end := time.Now().Add(period); ; time.Sleep(2 * pollInterval) {
		if err := check(); err != nil {
			l.T.Fatalf("%s did not hold: %v", what, err)
		}
		if time.Now().After(end) {
			l.Logf("%s held for %v", what, period)
			return
		}
	}
}

// AwaitPhase returns once so many resources of the test's namespace have a phase. It watches, since listing hundreds again
// and again would slow what is being timed.
func (l *Lab) AwaitPhase(resource schema.GroupVersionResource, phase string, count int) {
	l.T.Helper()
	api, done := l.Dynamic.Resource(resource).Namespace(l.Namespace), map[string]bool{}
	source := &cache.ListWatch{
		ListWithContextFunc:  func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) { return api.List(ctx, opts) },
		WatchFuncWithContext: api.Watch,
	}
	_, err := watchtools.UntilWithSync(l.Ctx, source, &unstructured.Unstructured{}, nil, func(event watch.Event) (bool, error) {
		if obj, ok := event.Object.(*unstructured.Unstructured); ok {
			if now, _, _ := unstructured.NestedString(obj.Object, "status", "phase"); now == phase {
				done[obj.GetName()] = true
			}
		}
		return len(done) == count, nil
	})
	if err != nil {
		l.T.Fatalf("only %d of %d %s became %s: %v", len(done), count, resource.Resource, phase, err)
	}
}
