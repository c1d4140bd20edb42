package bench

import (
	"time"

	"github.com/prometheus/procfs"
)

const (
	// idleLoad is a little more than the cores that an empty lab keeps busy.
	idleLoad = 0.35
	idleWait = 15 * time.Second
)

// awaitIdleMachine lets the API server digest new CRDs, and the last run's namespaces go. It says so if something else is running.
func (r run) awaitIdleMachine() {
	proc, err := procfs.NewDefaultFS()
	r.lab.Must(err)
	busy := func() float64 {
		stat, err := proc.Stat()
		r.lab.Must(err)
		return stat.CPUTotal.User + stat.CPUTotal.Nice + stat.CPUTotal.System
	}
	var load float64
	for end := time.Now().Add(idleWait); time.Now().Before(end); {
		before := busy()
		time.Sleep(time.Second)
		if load = busy() - before; load < idleLoad {
			return
		}
	}
	r.lab.Logf("THE MACHINE IS NOT IDLE: %.1f cores are busy", load)
}
