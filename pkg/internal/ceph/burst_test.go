package ceph

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestCommandsLeaveInBursts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		arrivals, want := []int64{0, 30, 60, 400, 520, 560, 3000}, []int64{0, 30, 500, 500, 520, 1000, 3000}
		var b bursts
		var callers sync.WaitGroup
		start, left := time.Now(), make([]int64, len(arrivals))
		for i, at := range arrivals {
			callers.Go(func() {
				time.Sleep(time.Duration(at) * time.Millisecond)
				if err := b.join(t.Context()); err != nil {
					t.Error(err)
				}
				left[i] = time.Since(start).Milliseconds()
			})
		}
		if callers.Wait(); !slices.Equal(left, want) {
			t.Errorf("they left at %v ms, want %v", left, want)
		}
	})
}
