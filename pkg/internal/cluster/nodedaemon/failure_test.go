package nodedaemon_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/cluster/nodedaemon"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func TestT14WorkOutsideTheStepsShowsInStatus(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Operator.SetFaults(sim.Faults{Fail: func(call sim.Call) error {
			if call.Write && (strings.HasPrefix(call.Name, exporter+"-n1") || call.Resource == "daemonsets") {
				return errors.New("a policy says no")
			}
			return nil
		}})
		w.SetSettings(map[string]string{"ROOK_ENABLE_DISCOVERY_DAEMON": "true"})
		c := settle(w.Create(both, placed("n1", "n1")))
		for reason, names := range map[pass.Reason]string{nodedaemon.ReasonNotMade: "of n1", pass.ReasonCallFailed: "discovery"} {
			if message := c.WaitReason(reason); !strings.Contains(message, "a policy says no") || !strings.Contains(message, names) {
				w.T.Errorf("status says %q", message)
			}
		}
		w.Operator.SetFaults(sim.Faults{})
		w.Until("status forgets the failures", func() bool {
			_, node := c.Reason(nodedaemon.ReasonNotMade)
			_, addon := c.Reason(pass.ReasonCallFailed)
			return !node && !addon
		})
	})
}
