package sliceutil

import (
	"slices"
	"strconv"
	"testing"
)

func TestMapKeepsTheOrderAndIsNilForNone(t *testing.T) {
	if got := Map([]int{2, 1}, strconv.Itoa); !slices.Equal(got, []string{"2", "1"}) {
		t.Errorf("got %q", got)
	}
	if got := Map([]int{}, strconv.Itoa); got != nil {
		t.Errorf("got %#v for no items", got)
	}
}

func TestFindReturnsTheFirstMatch(t *testing.T) {
	even := func(n int) bool { return n%2 == 0 }
	if got, found := Find([]int{1, 4, 2}, even); got != 4 || !found {
		t.Errorf("got %d, %t", got, found)
	}
	if got, found := Find([]int{1}, even); got != 0 || found {
		t.Errorf("got %d, %t with no match", got, found)
	}
}

func TestUnionLeavesItsInputAlone(t *testing.T) {
	first := []int{3, 1, 3}
	if got := Union(first, []int{2, 1}); !slices.Equal(got, []int{1, 2, 3}) || !slices.Equal(first, []int{3, 1, 3}) {
		t.Errorf("got %v, and the input is now %v", got, first)
	}
}
