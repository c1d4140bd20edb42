package mgragent

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/corvid-operator/corvid/pkg/internal/agent/asok"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/mgrrole"
)

// NewCommand returns `corvid agent watch-active`.
func NewCommand() *cobra.Command {
	var id string
	command := &cobra.Command{
		Use: "watch-active --id=ID", Short: "Keep this pod's mgr_role label true", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			watcher := Watcher{
				Namespace: os.Getenv("POD_NAMESPACE"), Pod: os.Getenv("POD_NAME"),
				Read: func(ctx context.Context) (mgrrole.Reading, error) {
					return ReadRole(ctx, asok.Path("mgr."+id))
				},
			}
			if id == "" || watcher.Namespace == "" || watcher.Pod == "" {
				return errors.New("watch-active needs --id, POD_NAMESPACE and POD_NAME")
			}
			config, err := rest.InClusterConfig()
			if err != nil {
				return err
			}
			client, err := kubernetes.NewForConfig(config)
			if err != nil {
				return err
			}
			watcher.Run(cmd.Context(), client)
			return nil
		},
	}
	command.Flags().StringVar(&id, "id", "", "the mgr's id")
	return command
}
