package cli

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/corvid-operator/corvid/pkg/internal/daemon/keystore"
	"github.com/corvid-operator/corvid/pkg/internal/daemon/passphrase"
	"github.com/corvid-operator/corvid/pkg/internal/protocol/osdkey"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// fetchPatience rides out a short outage without the kubelet's back-off. After it the failure shows in status.
const fetchPatience = 30 * time.Second

// fetchPassphraseCommand is an init container of the pods whose passphrase is in Vault or KMIP.
func fetchPassphraseCommand() *cobra.Command {
	var described, claim string
	var slots []string
	command := &cobra.Command{
		Use: passphrase.FetchCommand, Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var place osdkey.Place
			if err := json.Unmarshal([]byte(described), &place); err != nil {
				return fmt.Errorf("read --place: %w", err)
			}
			store, err := keystore.Open(place, keystore.InPod(passphrase.CredentialsDir))
			if err != nil {
				return err
			}
			wanted := sliceutil.Map(slots, func(slot string) osdkey.Slot { return osdkey.Slot(slot) })
			for end := time.Now().Add(fetchPatience); ; time.Sleep(2 * time.Second) {
				err := keystore.Fetch(cmd.Context(), store, claim, wanted, osdkey.Dir)
				if err == nil || cmd.Context().Err() != nil || time.Now().After(end) {
					return err
				}
			}
		},
	}
	command.Flags().StringVar(&described, "place", "", "The key store, as JSON")
	command.Flags().StringVar(&claim, "claim", "", "The OSD's data claim")
	command.Flags().StringArrayVar(&slots, "slot", nil, "A passphrase to fetch")
	return command
}
