// Command corvid-operator runs Ceph on Kubernetes.
package main

import (
	"os"

	"github.com/corvid-operator/corvid/pkg/operator"
)

func main() {
	if operator.NewCommand().Execute() != nil {
		os.Exit(1)
	}
}
