package sim

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/cephtest"
	"github.com/corvid-operator/corvid/pkg/internal/manager"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

const restartDelay = 2 * time.Second

var errKilled = errors.New("the operator was killed")

// newTransport, if set, gives the operator its way to object gateways. Each request goes through the hooks.
var newTransport func(*World, Hooks) http.RoundTripper

// Faults are what goes wrong around the operator.
type Faults struct {
	Seed uint64
	// FailRate is the share of calls that fail. Half of the failed writes have happened all the same.
	FailRate float64
	// Lag is the most by which a cache trails the API server.
	Lag time.Duration
	// Fail, if set, picks further calls that fail without happening.
	Fail func(Call) error
}

// Operator is the operator's pod. A killed process is followed by a new one, unless it was stopped.
type Operator struct {
	// Image is used from the next start.
	Image string

	world     *World
	forbidden sync.Once

	mu      sync.Mutex
	process *operatorProcess
	faults  Faults
	random  *rand.Rand
	calls   []Call
	// killIn counts down the writes that the process may still make.
	killIn   int
	kills    int
	observer func(Call)
}

type operatorProcess struct {
	ctx  context.Context
	kill context.CancelFunc
}

func newOperator(w *World) *Operator { return &Operator{Image: OperatorImage, world: w} }

// Start starts a process with empty caches, killing any that runs.
func (o *Operator) Start() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.start()
}

func (o *Operator) start() {
	if o.process != nil {
		o.process.kill()
	}
	p := &operatorProcess{}
	p.ctx, p.kill = context.WithCancel(o.world.ctx)
	o.process = p
	hooks := Hooks{
		Before: func(c Call) error { return o.before(p, c) }, After: func(c Call) error { return o.after(p, c) },
		Lag: o.lag, Authorize: o.authorize,
	}
	config := manager.Config{
		Clientsets: o.world.NewClientsets(hooks), Dial: o.world.dialer(hooks), Getenv: environment,
		Operator:  pass.Operator{Namespace: OperatorNamespace, Image: o.Image, Version: "sim", KeyStore: o.world.KeyStore().Client(hooks)},
		Transport: noNetwork{},
	}
	if newTransport != nil {
		config.Transport = newTransport(o.world, hooks)
	}
	o.world.running.Go(func() { manager.Run(p.ctx, config) })
}

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("the simulation has no network")
}

// Stop kills the operator until Start.
func (o *Operator) Stop() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.process != nil {
		o.process.kill()
		o.process = nil
	}
}

// KillAfter kills the operator once it has made n more writes, status and Events aside. 0 calls that off.
func (o *Operator) KillAfter(n int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.killIn = n
}

// Kills counts the times that KillAfter has struck.
func (o *Operator) Kills() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.kills
}

// SetFaults replaces the faults. The zero value ends them.
func (o *Operator) SetFaults(faults Faults) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.faults, o.random = faults, rand.New(rand.NewPCG(faults.Seed, 0))
}

// AfterEachWrite has check called after every write, on the writer's goroutine. Use it for what must hold at every instant.
func (o *Operator) AfterEachWrite(check func(Call)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.observer = check
}

// Calls returns the successful calls since the last time that it was asked.
func (o *Operator) Calls() []Call {
	o.mu.Lock()
	defer o.mu.Unlock()
	calls := o.calls
	o.calls = nil
	return calls
}

// Writes is Calls, narrowed to the writes that are neither status nor an Event.
func (o *Operator) Writes() []Call {
	return slices.DeleteFunc(o.Calls(), func(c Call) bool { return !c.changesWorld() })
}

func (c Call) changesWorld() bool {
	return c.Write && c.Resource != "events" && c.Resource != "cephclusters/status"
}

func (o *Operator) before(p *operatorProcess, call Call) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if p.ctx.Err() != nil {
		return errKilled
	}
	if o.faults.Fail != nil {
		if err := o.faults.Fail(call); err != nil {
			return err
		}
	}
	if call.Write {
		return o.misfortune(call, o.faults.FailRate/2)
	}
	return o.misfortune(call, o.faults.FailRate)
}

func (o *Operator) after(p *operatorProcess, call Call) error {
	o.mu.Lock()
	if call.Write || call.Verb != "ceph" {
		o.calls = append(o.calls, call)
	}
	observer := o.observer
	var err error
	if call.Write {
		err = o.misfortune(call, o.faults.FailRate/2)
	}
	if call.changesWorld() && o.killIn > 0 && p.ctx.Err() == nil {
		if o.killIn--; o.killIn == 0 {
			o.kills++
			o.restartLater(p)
			err = errKilled
		}
	}
	o.mu.Unlock()
	if observer != nil && call.Write {
		observer(call)
	}
	return err
}

func (o *Operator) restartLater(p *operatorProcess) {
	p.kill()
	o.world.running.Go(func() {
		if !sleep(o.world.ctx.Done(), restartDelay) {
			return
		}
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.process == p {
			o.start()
		}
	})
}

func (o *Operator) misfortune(call Call, rate float64) error {
	switch {
	case rate == 0 || o.random.Float64() >= rate:
		return nil
	case call.Verb == "ceph":
		return ceph.NewError(call.Resource, syscall.ETIMEDOUT, "injected")
	default:
		return apierrors.NewTimeoutError("injected", 0)
	}
}

func (o *Operator) lag() time.Duration {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.faults.Lag == 0 {
		return 0
	}
	return time.Duration(o.random.Int64N(int64(o.faults.Lag)))
}

// dialer reaches the Ceph that has the target's fsid.
func (w *World) dialer(hooks Hooks) ceph.Dialer {
	asCall := func(c cephtest.Call) Call { return Call{Verb: "ceph", Resource: c.Prefix, Write: c.Write} }
	hook := cephtest.Hook{
		Before: func(c cephtest.Call) error { return hooks.Before(asCall(c)) },
		After: func(c cephtest.Call) error {
			if c.Err != nil {
				return nil
			}
			return hooks.After(asCall(c))
		},
	}
	return func(ctx context.Context, target ceph.Target) (ceph.Conn, error) {
		for deadline := time.Now().Add(target.CallTimeout()); time.Now().Before(deadline); {
			if cluster := w.cephWith(target.FSID); cluster != nil {
				return cluster.Dialer(hook)(ctx, target)
			}
			if !sleep(ctx.Done(), time.Second) {
				return nil, ctx.Err()
			}
		}
		return nil, ceph.NewError("connect", syscall.ETIMEDOUT, "no mon answered")
	}
}

func (w *World) cephWith(fsid string) (found *cephtest.Cluster) {
	w.mu.Lock()
	clusters := slices.Collect(maps.Values(w.cephs))
	w.mu.Unlock()
	for _, cluster := range clusters {
		cluster.With(func(s *cephtest.State) {
			if s.FSID == fsid {
				found = cluster
			}
		})
	}
	return found
}
