package kinds

import (
	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/client/clientset/versioned"
	cephclient "github.com/corvid-operator/corvid/pkg/client/clientset/versioned/typed/ceph/v1"
)

// COSIApp is the label app.kubernetes.io/part-of on the COSI driver's Deployment and pod.
const COSIApp = "ceph-cosi-driver"

// COSIDrivers is the entry of CephCOSIDriver, which serves all clusters and holds up the deletion of none.
var COSIDrivers = add(Resource[*cephv1.CephCOSIDriver]{
	Info:          &Info{Kind: "CephCOSIDriver", Plural: "cephcosidrivers", ExportKey: "cosiDrivers"},
	In:            through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephCOSIDrivers),
	Validate:      validation.COSIDriver,
	Status:        func(obj *cephv1.CephCOSIDriver) *cephv1.ResourceStatus { return &obj.Status },
	RestoreStatus: func(to, from *cephv1.CephCOSIDriver) { to.Status.Info = from.Status.Info },
})

// NVMeOFGateways is the entry of CephNVMeOFGateway, which gets a status and nothing else.
var NVMeOFGateways = add(Resource[*cephv1.CephNVMeOFGateway]{
	Info:     &Info{Kind: "CephNVMeOFGateway", Plural: "cephnvmeofgateways", ExportKey: "nvmeofGateways", RefersTo: []*Info{Clusters.Info}},
	In:       through(versioned.Interface.CephV1, cephclient.CephV1Interface.CephNVMeOFGateways),
	Validate: validation.NVMeOFGateway,
	Status:   func(obj *cephv1.CephNVMeOFGateway) *cephv1.ResourceStatus { return &obj.Status.ResourceStatus },
	RestoreStatus: func(to, from *cephv1.CephNVMeOFGateway) {
		to.Status.Info, to.Status.Cephx = from.Status.Info, from.Status.Cephx
	},
})
