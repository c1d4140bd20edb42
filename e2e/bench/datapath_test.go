package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/corvid-operator/corvid/e2e/harness"
)

const gibibyte = 1 << 30

func (r run) bareDaemons() {
	r.awaitIdleMachine()
	command := []string{"floor"}
	if lists(*rows, "data") {
		command = append(command, "bash", "datapath")
	}
	var seconds, writes, reads float64
	count, err := fmt.Sscan(r.lab.Run(command...), &seconds, &writes, &reads)
	if count != len(command) {
		r.lab.Must(err)
	}
	r.record(bootstrapTime, seconds)
	if count > 1 {
		r.recordRates(writes, reads)
	}
}

func (r run) dataPath() {
	r.settle()
	probe, err := os.ReadFile(harness.Repo("e2e", "lab", "datapath"))
	r.lab.Must(err)
	r.lab.Must(os.WriteFile(filepath.Join(r.cluster.ClientDir(), "datapath"), probe, 0o644))
	var writes, reads float64
	start := time.Now()
	_, err = fmt.Sscan(r.lab.Output(r.cluster.ToolCommand(r.lab.Ctx, "bash", "datapath")), &writes, &reads)
	r.lab.Must(err)
	r.lab.Logf("the probe took %.0f s", time.Since(start).Seconds())
	r.recordRates(writes, reads)
}

func (r run) recordRates(writes, bytesRead float64) {
	r.record(randomWrites, writes)
	r.record(sequentialReads, bytesRead/gibibyte)
}
