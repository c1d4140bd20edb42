// Package bench is corvid bench, which measures block storage in a pool that it makes and removes.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

type options struct {
	session.Consent
	format      session.OutputFormat
	class, size string
	duration    time.Duration
	cleanup     bool
	// imageBytes is size, parsed.
	imageBytes int64
}

// run is one use of the command.
type run struct {
	*session.Session
	options
	cluster *pass.Cluster
	// pool is a name that no other run has.
	pool string
}

func Command(a *session.App) *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure 4 KiB random writes and 4 MiB sequential reads through librbd",
		Long: "Measure 4 KiB random writes and 4 MiB sequential reads through librbd, in a pool that is made for it and then removed.\n" +
			"One client keeps 16 requests in flight, which slows other clients down. Each figure is the median of three runs.\n" +
			"It refuses on a cluster that is unhealthy or short of room. The next run, or --cleanup, removes what a killed one left.",
		Example: "  corvid bench\n  corvid bench --device-class ssd --size 16GiB --yes -o json",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return o.parse() },
		RunE:    a.OnCluster(func(ctx context.Context, s *session.Session, _ []string) error { return start(ctx, s, o) }),
	}
	o.AddTo(cmd)
	o.format.AddTo(cmd)
	cmd.Flags().StringVar(&o.class, "device-class", "", "Use only the OSDs of this class")
	cmd.Flags().StringVar(&o.size, "size", "1GiB", "The size of the image; one that fits the OSDs' caches is read from memory")
	cmd.Flags().DurationVar(&o.duration, "duration", 10*time.Second, "How long each of the six runs lasts")
	cmd.Flags().BoolVar(&o.cleanup, "cleanup", false, "Only remove what a killed run has left")
	cmd.MarkFlagsMutuallyExclusive("cleanup", "output")
	return cmd
}

func (o *options) parse() error {
	const leastBytes, mostBytes = ceph.BenchInFlight * readBytes, 1 << 40
	bytes, err := humanize.ParseBytes(o.size)
	if err != nil || bytes < leastBytes || bytes > mostBytes {
		return fmt.Errorf("--size %q is not a size from 64MiB to 1TiB", o.size)
	}
	o.imageBytes = int64(bytes - bytes%leastBytes)
	if o.duration < 3*time.Second || o.duration > 10*time.Minute {
		return fmt.Errorf("--duration %v is not from 3s to 10m", o.duration)
	}
	return nil
}

func start(ctx context.Context, s *session.Session, o options) error {
	if s.Cluster.Spec.External.Enable {
		return errors.New("the cluster is external, and its pools are its owner's to make; run rbd bench there")
	}
	client, err := s.ConnectCeph(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	quiet := logrus.New()
	quiet.SetOutput(io.Discard)
	r := &run{Session: s, options: o, pool: ceph.BenchApplication + "-" + rand.String(10), cluster: &pass.Cluster{
		Namespace: s.Namespace, Object: s.Cluster, Spec: &s.Cluster.Spec, Kube: s.Kube, Ceph: client,
		Log: logrus.NewEntry(quiet), Memory: &pass.Memory{},
	}}
	left, err := r.leftovers(ctx)
	switch {
	case err != nil:
		return err
	case !o.cleanup:
		return r.bench(ctx, left)
	case len(left) == 0:
		s.Say("No run has left anything.")
		return nil
	}
	if ok, err := r.confirm(ctx, left); !ok {
		return err
	}
	return r.alone(ctx, r.sweep)
}

// confirm keeps standard output for the result, where a program reads it.
func (r *run) confirm(ctx context.Context, left []string, steps ...string) (bool, error) {
	console := *r.Console
	if r.format != "" {
		console.Out = console.ErrOut
	}
	removals := sliceutil.Map(left, func(pool string) string { return "remove pool " + pool + ", if the run that made it has ended" })
	return console.Confirm(ctx, r.Consent, r.Cluster.Name, append(removals, steps...)...)
}

func (r *run) bench(ctx context.Context, left []string) error {
	p, err := r.place(ctx)
	if err == nil {
		err = r.check(ctx, p)
	}
	if err != nil && len(left) > 0 && ctx.Err() == nil {
		return fmt.Errorf("%w; pool %s of another run counts too, and corvid bench --cleanup removes it", err, left[0])
	} else if err != nil {
		return err
	}
	if ok, err := r.confirm(ctx, left,
		fmt.Sprintf("make pool %s with %d PGs and size %d, on %s", r.pool, poolPGs, p.copies, p),
		fmt.Sprintf("fill an image of %s, which takes %s of raw space and at most %v",
			humanize.IBytes(uint64(r.imageBytes)), humanize.IBytes(uint64(r.imageBytes)*uint64(p.copies)), r.fillLimit()),
		fmt.Sprintf("read and write it for %v with %d requests in flight, which slows other clients down",
			2*repeats*r.duration, ceph.BenchInFlight),
		"remove the pool",
	); !ok {
		return err
	}
	return r.alone(ctx, func(ctx context.Context) error {
		if err := r.sweep(ctx); err != nil {
			return err
		}
		// The question may have stood for long.
		if err := r.check(ctx, p); err != nil {
			return err
		}
		result, err := r.measure(ctx, p)
		if err == nil {
			err = session.Show(r.Console, r.format, result, func() { result.print(r.Console) })
		}
		if removeErr := r.remove(ctx, r.pool); removeErr != nil {
			r.Note("Pool %s may be left: %s. Run corvid bench --cleanup.", r.pool, session.OneLine(session.Explain(removeErr)))
			if err == nil {
				err = session.ExitCode(1)
			}
		}
		return err
	})
}
