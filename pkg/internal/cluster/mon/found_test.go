package mon_test

import (
	"testing"
	"time"

	"github.com/corvid-operator/corvid/pkg/internal/sim"
)

func TestFirstMonsStartTogetherAndThenRest(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		r := create(w)
		r.waitMons("a", "b", "c")
		for _, place := range w.MonStores().Places() {
			seed, _ := w.MonStores().Get(place)
			equal(t, "first monmap of "+place, seed.Mons, r.endpoints().Mons)
		}
		equal(t, "nodes", len(map[string]bool{r.nodeOf("a"): true, r.nodeOf("b"): true, r.nodeOf("c"): true}), 3)
		w.Operator.Writes()
		w.Operator.Start()
		w.Sleep(10 * time.Minute)
		if writes := w.Operator.Writes(); len(writes) > 0 {
			t.Errorf("writes at rest: %v", writes)
		}
	})
}
