// Command corvid inspects and repairs Ceph clusters that corvid runs. Named kubectl-corvid, it is a kubectl plugin.
package main

import (
	"os"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/corvid-operator/corvid/pkg/cli"
)

func main() {
	// client-go logs what it also returns as an error.
	klog.SetLogger(logr.Discard())
	os.Exit(cli.Run(cli.NewCommand()))
}
