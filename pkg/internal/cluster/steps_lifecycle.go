package cluster

import (
	"context"

	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func lifecycleSteps() []step { return nil }

// takeOver is done once the cluster is corvid's to manage. Until then nothing but status is written.
func takeOver(context.Context, *pass.Cluster) (pass.Report, error) { return pass.Done(""), nil }

// mayTearDown is done once nothing holds a deleted cluster. Until then the cluster is kept healthy.
func mayTearDown(context.Context, *pass.Cluster) (pass.Report, error) { return pass.Done(""), nil }

// tearDown runs with every other step stopped. The finalizer goes when it is done.
func tearDown(context.Context, *pass.Cluster) (pass.Report, error) { return pass.Done(""), nil }
