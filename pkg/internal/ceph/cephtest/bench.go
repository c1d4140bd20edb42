package cephtest

import (
	"fmt"
	"slices"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
)

type benchRates []int

// SetBenchRates gives the requests a second of the next runs of rbd bench. Later ones have 1000.
func (s *State) SetBenchRates(rates ...int) { *extension[benchRates](s) = rates }

func init() {
	tools["rbd create"] = tool{write: true, run: func(r toolRun) (any, error) {
		if r.listsImage() {
			return nil, r.fail(syscall.EEXIST, "create error: (17) File exists")
		}
		r.AddImage(ceph.ImageSpec{Pool: r.space.Pool, Namespace: r.space.Namespace, Name: r.Operands[0]})
		return nil, nil
	}}
	tools["rbd bench"] = tool{write: true, run: bench}
}

func (r toolRun) listsImage() bool {
	return slices.Contains(r.PoolData(r.space.Pool).Objects[r.space.Namespace+"/rbd_directory"], "name_"+r.Operands[0])
}

func bench(r toolRun) (any, error) {
	if !r.listsImage() {
		return nil, r.fail(syscall.ENOENT, "error opening image "+r.Operands[0])
	}
	rate := 1000
	if rates := extension[benchRates](r.State); len(*rates) > 0 {
		rate, *rates = (*rates)[0], (*rates)[1:]
	}
	size, _ := flag(r.ToolCall, "io-size")
	total, _ := flag(r.ToolCall, "io-total")
	requests := min(count(total)/count(size), rate*int(r.Limit.Seconds()))
	const summary = "elapsed: %d   ops: %d   ops/sec: %d   bytes/sec: %d B/s\n"
	return fmt.Appendf(nil, summary, requests/rate, requests, rate, rate*count(size)), nil
}
