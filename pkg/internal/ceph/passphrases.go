package ceph

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
)

// OSDPassphrases reads the passphrases that the mons keep for encrypted OSDs on hosts, by the OSD's UUID.
func (c *Client) OSDPassphrases(ctx context.Context) (map[string]string, error) {
	const prefix = "dm-crypt/osd/"
	reply, err := c.send(ctx, "config-key dump", args{"key": prefix}, nil)
	if err != nil {
		return nil, err
	}
	var entries map[string]string
	if json.Unmarshal(reply, &entries) != nil { // its error may quote one
		return nil, errors.New("the mons' reply to config-key dump is not JSON")
	}
	passphrases := map[string]string{}
	for key, value := range entries {
		if uuid, found := strings.CutSuffix(strings.TrimPrefix(key, prefix), "/luks"); found {
			passphrases[uuid] = value
		}
	}
	return passphrases, nil
}
