package bench

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/cli/session"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	writeBytes, readBytes = 4 << 10, 4 << 20
	repeats               = 3
	// endless is more than any run can do in its time.
	endless = 1 << 50
	// slowestFill is in bytes a second.
	slowestFill = 8 << 20
)

// Result is what bench prints. Its JSON is a promise.
type Result struct {
	Copies      int    `json:"copies"`
	OSDs        int    `json:"osds"`
	DeviceClass string `json:"deviceClass,omitempty"`
	ImageBytes  int64  `json:"imageBytes"`
	Writes      Figure `json:"randomWritesPerSecond"`
	Reads       Figure `json:"sequentialReadBytesPerSecond"`
}

// Figure is a rate, measured several times.
type Figure struct {
	Median int64   `json:"median"`
	Runs   []int64 `json:"runs"`
}

func (r Result) print(c *session.Console) {
	row := func(name string, figure Figure, format func(int64) string) []string {
		return []string{name, format(figure.Median), strings.Join(sliceutil.Map(figure.Runs, format), "  ")}
	}
	c.Table([][]string{
		{"MEASURE", "MEDIAN", "RUNS"},
		row("4 KiB random writes", r.Writes, func(n int64) string { return humanize.Comma(n) + "/s" }),
		row("4 MiB sequential reads", r.Reads, func(n int64) string { return humanize.IBytes(uint64(n)) + "/s" }),
	})
}

func (r *run) fillLimit() time.Duration {
	return max(time.Minute, time.Duration(r.imageBytes/slowestFill)*time.Second)
}

// measure leaves the pool to its caller, even if it fails.
func (r *run) measure(ctx context.Context, p placement) (result Result, err error) {
	result = Result{Copies: p.copies, OSDs: len(p.osds), DeviceClass: r.class, ImageBytes: r.imageBytes}
	r.Note("Making pool %s", r.pool)
	if err := r.makePool(ctx, p); err != nil {
		return result, err
	}
	if err := r.awaitPool(ctx); err != nil {
		return result, err
	}
	if err := r.fill(ctx); err != nil {
		return result, err
	}
	// Reads go first, since small writes scatter the image over the disks.
	if result.Reads, err = r.repeat(ctx, "Reading", ceph.Load{RequestBytes: readBytes}, readBytes); err == nil {
		result.Writes, err = r.repeat(ctx, "Writing", ceph.Load{Write: true, Random: true, RequestBytes: writeBytes}, 1)
	}
	return result, err
}

// fill writes the whole image, since librbd reads what was never written without asking an OSD.
func (r *run) fill(ctx context.Context) error {
	r.Note("Filling the image")
	limited, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	if err := r.cluster.Ceph.CreateImage(limited, ceph.ImageSpace{Pool: r.pool}, ceph.BenchApplication, r.imageBytes); err != nil {
		return err
	}
	done, err := r.apply(ctx, ceph.Load{Write: true, RequestBytes: readBytes, Bytes: r.imageBytes, Limit: r.fillLimit()})
	if filled := done.Requests * readBytes; err == nil && filled < r.imageBytes {
		return fmt.Errorf("only %s of the image was written in %v; lower --size to that", humanize.IBytes(uint64(filled)), r.fillLimit())
	}
	return err
}

// repeat counts each request as unit.
func (r *run) repeat(ctx context.Context, doing string, load ceph.Load, unit float64) (figure Figure, err error) {
	load.Bytes, load.Limit = endless, r.duration
	for i := range repeats {
		r.Note("%s, %d of %d", doing, i+1, repeats)
		done, err := r.apply(ctx, load)
		if err != nil {
			return figure, err
		}
		figure.Runs = append(figure.Runs, int64(math.Round(done.PerSecond*unit)))
	}
	figure.Median = slices.Sorted(slices.Values(figure.Runs))[repeats/2]
	return figure, nil
}

// apply has a deadline of its own: the load ends itself, but its node may be dead.
func (r *run) apply(ctx context.Context, load ceph.Load) (ceph.LoadResult, error) {
	ctx, cancel := context.WithTimeout(ctx, load.Limit+2*ceph.ToolGrace)
	defer cancel()
	return r.cluster.Ceph.BenchImage(ctx, ceph.ImageSpace{Pool: r.pool}, ceph.BenchApplication, load)
}
