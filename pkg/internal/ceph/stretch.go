package ceph

import "context"

// MonSetLocation gives a mon its one CRUSH location, such as zone=a.
func (c *Client) MonSetLocation(ctx context.Context, name, level, bucket string) error {
	return c.do(ctx, "mon set_location", args{"name": name, "args": []string{level + "=" + bucket}})
}

// MonUseConnectivity has the mons elect their leader by who can reach whom, as stretch mode requires.
func (c *Client) MonUseConnectivity(ctx context.Context) error {
	return c.do(ctx, "mon set election_strategy", args{"strategy": "connectivity"})
}

// MonEnableStretchMode enters stretch mode, and moves every pool to the rule.
func (c *Client) MonEnableStretchMode(ctx context.Context, tiebreaker, rule, level string) error {
	return c.do(ctx, "mon enable_stretch_mode", args{"tiebreaker_mon": tiebreaker, "new_crush_rule": rule, "dividing_bucket": level})
}

// MonSetTiebreaker makes another mon the tiebreaker. The old one stays in the monmap.
func (c *Client) MonSetTiebreaker(ctx context.Context, name string) error {
	return c.do(ctx, "mon set_new_tiebreaker", args{"name": name})
}
