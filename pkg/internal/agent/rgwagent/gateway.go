package rgwagent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
)

// trustStores are where libcurl looks for authorities, in upstream's image and in Debian's.
var trustStores = []string{"/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt"}

// GatewayCommand returns `corvid agent rgw`.
func GatewayCommand() *cobra.Command {
	var dirs []string
	var bundle, node, secretsFrom, secretsTo, groups, opensslConfig string
	command := &cobra.Command{
		Use: "rgw [flags] -- RADOSGW-FLAG...", Short: "Prepare the pod, then become a gateway",
		RunE: func(_ *cobra.Command, flags []string) error {
			if bundle != "" {
				if err := trust(bundle, trustStores); err != nil {
					return err
				}
			}
			if secretsFrom != "" {
				if err := copySecrets(secretsFrom, secretsTo); err != nil {
					return fmt.Errorf("copy the credentials for Vault: %w", err)
				}
				dirs = append(dirs, secretsTo)
			}
			if groups != "" {
				if err := limitTLSGroups(groups, opensslConfig, opensslConfigs); err != nil {
					return fmt.Errorf("apply security.tlsGroups: %w", err)
				}
			}
			if node != "" {
				flags = append([]string{"--crush-location=host=" + strings.ReplaceAll(node, ".", "-")}, flags...)
			}
			if err := launch.OwnDaemonDirs(dirs...); err != nil {
				return err
			}
			return launch.Exec("radosgw", flags...)
		},
	}
	command.Flags().StringArrayVar(&dirs, "own", nil, "a further directory to give to the ceph user")
	command.Flags().StringVar(&bundle, "ca-bundle", "", "a file of further authorities to trust")
	command.Flags().StringVar(&node, "near", "", "the node whose OSDs to prefer for reads")
	command.Flags().StringVar(&secretsFrom, "secrets-from", "", "a volume of secrets that the gateway must own")
	command.Flags().StringVar(&secretsTo, "secrets-to", "", "the directory for its copies of them")
	command.Flags().StringVar(&groups, "tls-groups", "", "the only groups for TLS key exchange, with colons between")
	command.Flags().StringVar(&opensslConfig, "openssl-config", "", "where to write the file that says so")
	return command
}

// trust adds a bundle to each trust store that the image has. A container starts from the image each time.
func trust(bundle string, stores []string) error {
	extra, err := os.ReadFile(bundle)
	if err != nil {
		return fmt.Errorf("read the key cabundle of gateway.caBundleRef: %w", err)
	}
	found := false
	for _, store := range stores {
		file, err := os.OpenFile(store, os.O_WRONLY|os.O_APPEND, 0)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(file, "\n%s\n", extra)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		found = true
	}
	if !found {
		return fmt.Errorf("gateway.caBundleRef cannot be used: the image has none of %s", strings.Join(stores, ", "))
	}
	return nil
}

// OpsLogCommand returns `corvid agent rgw-ops-log`.
func OpsLogCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rgw-ops-log SOCKET", Short: "Print the operations that a gateway serves", Args: cobra.ExactArgs(1),
		Run: func(cmd *cobra.Command, args []string) {
			wait.UntilWithContext(cmd.Context(), func(ctx context.Context) { relay(ctx, args[0], cmd.OutOrStdout()) }, time.Second)
		},
	}
}

// relay copies until the gateway goes. One that is starting or restarting is no failure of the sidecar's.
func relay(ctx context.Context, socket string, out io.Writer) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	_, _ = io.Copy(out, conn)
}
