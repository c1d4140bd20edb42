package daemon

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/cephpod"
)

// AnnotationNetworks on a pod asks Multus for further interfaces.
const AnnotationNetworks = "k8s.v1.cni.cncf.io/networks"

func (p *Pod) applyNetwork() {
	switch {
	case p.inputs.HostNetwork:
		p.Spec.HostNetwork, p.Spec.DNSPolicy = true, corev1.DNSClusterFirstWithHostNet
	case p.inputs.Networks != "":
		p.Annotations[AnnotationNetworks] = p.inputs.Networks
	}
}

// Networks returns the Multus attachments of a pod on the public network, or
// on the cluster network too. It is empty without Multus.
func Networks(c *pass.Cluster, clusterToo bool) string {
	if !c.Spec.Network.IsMultus() {
		return ""
	}
	selectors := []string{c.Spec.Network.Selectors["public"]}
	if clusterToo {
		selectors = append(selectors, c.Spec.Network.Selectors["cluster"])
	}
	var attachments []string
	for _, selector := range selectors {
		if selector = strings.TrimSpace(selector); selector != "" {
			attachments = append(attachments, attachment(selector, c.Namespace, ""))
		}
	}
	if len(attachments) == 0 {
		return ""
	}
	return "[" + strings.Join(attachments, ",") + "]"
}

// NetworkAs returns the Multus attachments of a pod that has one selector's network alone, on an interface of this name.
func NetworkAs(selector, namespace, device string) string {
	return "[" + attachment(strings.TrimSpace(selector), namespace, device) + "]"
}

// attachment reads "name", "namespace/name" (either with "@interface") or JSON, whose other keys are Multus' business.
// A device replaces the selector's interface.
func attachment(selector, namespace, device string) string {
	var fields map[string]json.RawMessage
	var list []map[string]json.RawMessage
	if json.Unmarshal([]byte(selector), &list) == nil && len(list) == 1 {
		fields = list[0]
	} else if json.Unmarshal([]byte(selector), &fields) != nil {
		fields = nil
	}
	if fields == nil {
		name, own, hasOwn := strings.Cut(selector, "@")
		if elsewhere, rest, qualified := strings.Cut(name, "/"); qualified {
			namespace, name = cmp.Or(elsewhere, namespace), rest
		}
		fields = map[string]json.RawMessage{"name": quoted(name)}
		if hasOwn {
			fields["interface"] = quoted(own)
		}
	}
	if device != "" {
		fields["interface"] = quoted(device)
	}
	if _, ok := fields["namespace"]; !ok {
		fields["namespace"] = quoted(namespace)
	}
	// Every value is JSON that was just parsed or made.
	encoded, _ := json.Marshal(fields)
	return string(encoded)
}

func quoted(text string) json.RawMessage {
	encoded, _ := json.Marshal(text)
	return encoded
}

// CephFlags returns the flags that every Ceph daemon takes, with its keyring at KeyringPath.
func (p *Pod) CephFlags(id string) []string {
	flags := []string{
		"--fsid=" + p.cluster.FSID,
		"--id=" + Literal(id),
		"--keyring=" + cephpod.KeyringPath,
		"--mon-host=$(ROOK_CEPH_MON_HOST)",
		"--setuser=ceph", "--setgroup=ceph", "--foreground",
		"--default-log-to-stderr=true", "--default-err-to-stderr=true", "--default-log-stderr-prefix=debug ",
		"--default-log-to-file=false",
		"--default-mon-cluster-log-to-stderr=true", "--default-mon-cluster-log-to-file=false",
	}
	if in := p.inputs; in.DualStack || in.IPFamily != "" {
		flags = append(flags,
			"--ms-bind-ipv4="+strconv.FormatBool(in.DualStack || in.IPFamily == cephv1.IPv4),
			"--ms-bind-ipv6="+strconv.FormatBool(in.DualStack || in.IPFamily == cephv1.IPv6))
	}
	// A new cluster's daemons may start before the mons have these options, and would then listen on the pod network.
	if ranges := p.cluster.Spec.Network.AddressRanges; p.inputs.Networks != "" && !p.Spec.HostNetwork {
		for _, option := range [][2]string{{"public", strings.Join(ranges.Public, ",")}, {"cluster", strings.Join(ranges.Cluster, ",")}} {
			if option[1] != "" {
				flags = append(flags, "--default-"+option[0]+"-network="+option[1])
			}
		}
	}
	return flags
}
