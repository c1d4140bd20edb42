//go:build !linux

package operator

import "context"

// releaseAfterBursts is for Linux, where the operator is deployed.
func releaseAfterBursts(context.Context) {}
