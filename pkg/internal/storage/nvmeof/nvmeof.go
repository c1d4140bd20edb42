// Package nvmeof gives a CephNVMeOFGateway its status. It starts no gateway, and changes none.
package nvmeof

import (
	"context"
	"strings"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/kinds"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
)

// ReasonNotActedOn means that corvid does not run what the resource asks for.
const ReasonNotActedOn pass.Reason = "NotActedOn"

const app = "rook-ceph-nvmeof"

// Kind describes CephNVMeOFGateway to the loop. Rook's objects belong to the resource, so Kubernetes deletes them with it.
func Kind() storage.Kind[*cephv1.CephNVMeOFGateway] {
	return storage.Kind[*cephv1.CephNVMeOFGateway]{
		Resource: kinds.NVMeOFGateways, Workers: 1, Sync: describe,
		Delete: func(context.Context, *storage.Pass, *cephv1.CephNVMeOFGateway) (pass.Report, error) {
			return pass.Done(""), nil
		},
	}
}

func describe(ctx context.Context, p *storage.Pass, obj *cephv1.CephNVMeOFGateway) (pass.Report, error) {
	deployments, err := p.Kube.Deployments.List(ctx, p.Namespace, map[string]string{kube.LabelApp: app})
	var own []string
	for _, d := range deployments {
		// The label is the resource's name and the gateway's letter.
		if id := d.Labels["nvmeof"]; id[:strings.LastIndexByte(id, '-')+1] == obj.Name+"-" {
			own = append(own, d.Name)
		}
	}
	if len(own) == 0 {
		return pass.Blocked(ReasonNotActedOn, "corvid does not act on a CephNVMeOFGateway, and starts no gateway; "+
			"run them in another way, and delete this resource"), err
	}
	return pass.Done("corvid does not act on this resource. What Rook made for it stays as it is: Deployment %s", pass.Some(own)), err
}
