package ceph

import "testing"

func TestEvenShare(t *testing.T) {
	for _, c := range []struct {
		rooms  []float64
		shares int
		want   float64
	}{
		{[]float64{10, 10, 10}, 3, 10},
		{[]float64{100, 10, 100}, 3, 10},
		{[]float64{9, 9, 9, 9}, 3, 12},
		{[]float64{100, 10, 10, 10}, 3, 15},
		{[]float64{10, 10}, 3, 0},
		{[]float64{0, 10, 10}, 3, 0},
		{[]float64{1, 2, 30}, 1, 33},
	} {
		if got := evenShare(c.rooms, c.shares); got != c.want {
			t.Errorf("%d shares in %v: %v, want %v", c.shares, c.rooms, got, c.want)
		}
	}
}
