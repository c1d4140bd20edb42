package storage_test

import (
	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

func init() {
	const image = `"` + sim.ImageWithoutCeph + `"`
	editBases = append(editBases, editBase{
		kind: "CephCOSIDriver", name: "cosi",
		spec:   `{deploymentStrategy: Always, image: ` + image + `, objectProvisionerImage: ` + image + `}`,
		needs:  func(w *sim.World) { external(w); w.InstallCOSI() },
		values: map[string]string{"deploymentStrategy": "Never", "mage": `"` + sim.Image("20.2.3") + `"`},
	})
}
