// Package rgwagent is what runs in the pods of an object store: the Job that sets up its zone, the start of a
// gateway, and the sidecar that prints its operations.
package rgwagent

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/agent/launch"
	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgwmeta"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/rgwzone"
)

// ZoneCommand returns `corvid agent rgw-zone`.
func ZoneCommand() *cobra.Command {
	var encoded, adminKeyDir, realmKeyDir, bundle string
	command := &cobra.Command{
		Use: "rgw-zone --request JSON [flags] -- CEPH-FLAG...", Short: "Make, join or remove a realm or a zone",
		RunE: func(cmd *cobra.Command, cephFlags []string) error {
			var request rgwzone.Request
			if err := json.Unmarshal([]byte(encoded), &request); err != nil {
				return fmt.Errorf("read --request: %w", err)
			}
			key, err := readKey(adminKeyDir, "accessKey", "secretKey")
			if realmKeyDir != "" {
				key, err = readKey(realmKeyDir, rgwzone.RealmAccessKey, rgwzone.RealmSecretKey)
			}
			if err == nil && bundle != "" {
				err = trust(bundle, trustStores)
			}
			if err != nil {
				return err
			}
			run := runner(cephFlags)
			result, err := RunZoneRequest(cmd.Context(), run, Peers{Transport: &http.Transport{}, Import: importWith(run)}, request, key)
			if err != nil {
				return err
			}
			return launch.Report(result)
		},
	}
	command.Flags().StringVar(&encoded, "request", "", "what to do")
	command.Flags().StringVar(&adminKeyDir, "admin-key", "", "a directory with the files accessKey and secretKey")
	command.Flags().StringVar(&realmKeyDir, "realm-key", "", "a directory with the files access-key and secret-key")
	command.Flags().StringVar(&bundle, "ca-bundle", "", "a file of further authorities to trust")
	return command
}

func readKey(dir, accessFile, secretFile string) (rgwmeta.Key, error) {
	if dir == "" {
		return rgwmeta.Key{}, nil
	}
	access, err := os.ReadFile(filepath.Join(dir, accessFile))
	if err != nil {
		return rgwmeta.Key{}, err
	}
	secret, err := os.ReadFile(filepath.Join(dir, secretFile))
	return rgwmeta.Key{Access: string(access), Secret: string(secret)}, err
}

// runner never prints a program's output, which may hold keys.
func runner(cephFlags []string) Runner {
	return func(ctx context.Context, input []byte, program string, args ...string) ([]byte, error) {
		command := exec.CommandContext(ctx, program, slices.Concat(cephFlags, args)...)
		var complaints bytes.Buffer
		command.Stdin, command.Stderr = bytes.NewReader(input), &complaints
		output, err := command.Output()
		if err != nil {
			lines := strings.Split(strings.TrimSpace(complaints.String()), "\n")
			return nil, fmt.Errorf("%s %s: %.500s (%w)", program, strings.Join(args[:min(len(args), 3)], " "), lines[len(lines)-1], err)
		}
		return output, nil
	}
}
