// Command corvid inspects and repairs Ceph clusters that corvid runs. Named kubectl-corvid, it is a kubectl plugin.
package main

import (
	"os"

	"github.com/corvid-operator/corvid/pkg/cli"
)

func main() { os.Exit(cli.Run(cli.NewCommand())) }
