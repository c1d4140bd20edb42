package ceph

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	// BenchApplication tags a pool that corvid bench has made. It also starts the pool's name, and names its one image.
	BenchApplication = "corvid-bench"
	// BenchKey, in the mons' key-value store, names the pool of a run from before it is made until it is gone.
	BenchKey = "corvid/v1/bench"
	// BenchInFlight is how many requests a Load keeps under way.
	BenchInFlight = 16
)

// IsBench reports whether the pool is tagged as that of corvid bench, and as nothing else.
func (p Pool) IsBench() bool { return slices.Equal(p.Applications, []string{BenchApplication}) }

// MayBeBench is IsBench with the moment between the making of such a pool and its tagging. It proves nothing.
func (p Pool) MayBeBench() bool {
	return p.IsBench() || len(p.Applications) == 0 && strings.HasPrefix(p.Name, BenchApplication+"-")
}

// Load is requests of one size to an image. It ends after Bytes or at Limit, whichever comes first.
type Load struct {
	Write, Random       bool
	RequestBytes, Bytes int64
	Limit               time.Duration
}

// LoadResult is what a Load came to.
type LoadResult struct {
	Requests  int64
	PerSecond float64
}

// CreateImage makes an image, whose size is rounded down to whole MiB.
func (c *Client) CreateImage(ctx context.Context, space ImageSpace, image string, bytes int64) error {
	return c.rbd(ctx, "create", space.flags(fmt.Sprintf("--size=%dM", bytes>>20)), image)
}

// BenchImage puts a load on an image with `rbd bench`. One that writes overwrites the image's data.
func (c *Client) BenchImage(ctx context.Context, space ImageSpace, image string, load Load) (LoadResult, error) {
	// After one pass, the pattern seq reads the same few objects for ever.
	kind, pattern := "read", "full-seq"
	if load.Write {
		kind = "write"
	}
	if load.Random {
		pattern = "rand"
	}
	call := ToolCall{Command: "rbd bench", Limit: load.Limit, Operands: []string{image}, Flags: space.flags(
		"--io-type="+kind, "--io-pattern="+pattern, fmt.Sprint("--io-size=", load.RequestBytes), fmt.Sprint("--io-total=", load.Bytes),
		// librbd's cache acknowledges writes early, which would put thousands in flight.
		fmt.Sprint("--io-threads=", BenchInFlight), "--rbd-cache=false",
	)}
	output, err := c.runTool(ctx, call)
	const bySignal = 128
	switch {
	case hasErrno(err, bySignal+syscall.Errno(syscall.SIGINT)):
		return LoadResult{}, NewError(call.Command, syscall.ETIMEDOUT, fmt.Sprintf("the image was not open within %v", load.Limit))
	case hasErrno(err, bySignal+syscall.Errno(syscall.SIGKILL)):
		return LoadResult{}, NewError(call.Command, syscall.ETIMEDOUT, "killed, as its requests hung or it ran out of memory")
	case err != nil:
		return LoadResult{}, err
	}
	return parseLoadResult(string(output))
}

// parseLoadResult reads the summary, which rbd also prints when it is interrupted. Its bytes/sec is rounded to two or three digits.
func parseLoadResult(output string) (result LoadResult, err error) {
	_, summary, _ := strings.Cut(output, "elapsed:")
	var seconds int
	_, err = fmt.Sscanf(summary, "%d ops: %d ops/sec: %g", &seconds, &result.Requests, &result.PerSecond)
	if err != nil || result.Requests <= 0 || !(result.PerSecond > 0) {
		return LoadResult{}, fmt.Errorf("rbd bench completed no request; its output ends with %q", output[max(0, len(output)-200):])
	}
	return result, nil
}
