// Command corvid-agent is what runs inside Ceph's pods. Each pod copies it, so it links no library that it can do without.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/corvid-operator/corvid/pkg/agent"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	if agent.NewCommand().ExecuteContext(ctx) != nil {
		os.Exit(1)
	}
}
