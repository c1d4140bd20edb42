package ceph

import "context"

// SetNoout keeps the OSDs below a CRUSH bucket from being marked out when they are down.
func (c *Client) SetNoout(ctx context.Context, bucket string) error {
	return c.do(ctx, "osd set-group", args{"flags": "noout", "who": []string{bucket}})
}

// UnsetNoout undoes SetNoout. For a bucket that does not exist the error is one of IsInvalid.
func (c *Client) UnsetNoout(ctx context.Context, bucket string) error {
	return c.do(ctx, "osd unset-group", args{"flags": "noout", "who": []string{bucket}})
}
