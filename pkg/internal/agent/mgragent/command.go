package mgragent

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/apiclient"
	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

// NewCommand returns `corvid agent watch-active`.
func NewCommand() *cobra.Command {
	var id string
	command := &cobra.Command{
		Use: "watch-active --id=ID", Short: "Keep this pod's mgr_role label true", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			namespace, pod := os.Getenv("POD_NAMESPACE"), os.Getenv("POD_NAME")
			if id == "" || namespace == "" || pod == "" {
				return errors.New("watch-active needs --id, POD_NAMESPACE and POD_NAME")
			}
			pods, err := apiclient.Pods(namespace)
			if err != nil {
				return err
			}
			read := func(ctx context.Context) (mgrrole.Reading, error) { return ReadRole(ctx, asok.Path("mgr."+id)) }
			Watcher{Pods: pods, Pod: pod, Read: read}.Run(cmd.Context())
			return nil
		},
	}
	command.Flags().StringVar(&id, "id", "", "the mgr's id")
	return command
}
