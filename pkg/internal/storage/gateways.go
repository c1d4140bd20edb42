package storage

import (
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

// Gateways is what the loops of stores, users and claims keep from one pass to the next.
type Gateways struct {
	// Connections are those to each store's gateways, by namespace and name.
	Connections pass.Table[string, Connections]
	// Refusals has, by resource, what a gateway would only refuse again.
	Refusals pass.Table[types.UID, Refusal]
	// PoliciesInHand has the buckets whose policy some claim is changing. S3 has no guarded write.
	PoliciesInHand pass.Table[string, bool]
	// TopicsInHand has the topics that some resource is making, for the same reason.
	TopicsInHand pass.Table[string, bool]
	// Servers has what was last seen of each store's Vaults and Keystone, by namespace and name.
	Servers pass.Table[string, ServerChecks]
}

// ServerChecks stand until their inputs change.
type ServerChecks struct {
	Inputs           string
	Vaults, Keystone ServerCheck
}

// ServerCheck is the outcome of a try, and the time for the next.
type ServerCheck struct {
	Report pass.Report
	Again  time.Time
}

// Connections serve for as long as the certificate and the names that they trust stay the same.
type Connections struct {
	*http.Transport
	Trusts string
}

// Refusal stands until its inputs change.
type Refusal struct {
	Inputs string
	Report pass.Report
}
