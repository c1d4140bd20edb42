package validation

import (
	"fmt"
	"strings"
	"unicode"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// COSIDriver checks a CephCOSIDriver.
func COSIDriver(driver *cephv1.CephCOSIDriver) Findings {
	var fs Findings
	fs.nameFitsLabel(driver.Name)
	spec := driver.Spec
	for _, image := range [][2]string{{"spec.image", spec.Image}, {"spec.objectProvisionerImage", spec.ObjectProvisionerImage}} {
		if strings.ContainsFunc(image[1], unicode.IsSpace) {
			fs.refuse(image[0], fmt.Sprintf("%+q holds white space", image[1]), "remove that character")
		}
	}
	fs.storageDaemon("spec", spec.Placement, spec.Resources)
	return fs
}

// NVMeOFGateway checks a CephNVMeOFGateway, on none of whose fields corvid acts.
func NVMeOFGateway(*cephv1.CephNVMeOFGateway) Findings {
	return Findings{{
		Severity: Warning, Path: "spec", Cause: "corvid does not act on a CephNVMeOFGateway",
		Fix: "edit the Deployments that Rook made for it, or run the gateways in another way", NotActedOn: true,
	}}
}
