package ceph

import "context"

// AuthAdd makes a user with this key. Unlike AuthImport, it fails if the user exists with another key or caps.
func (c *Client) AuthAdd(ctx context.Context, user User) error {
	// Ceph checks the caps of the arguments, not those of the keyring.
	keyring, err := Keyring{{Entity: user.Entity, Key: user.Key}}.Format()
	if err != nil {
		return err
	}
	_, err = c.send(ctx, "auth add", args{"entity": user.Entity, "caps": user.Caps.list()}, []byte(keyring))
	return err
}
