package ceph

import "context"

// Ratio names one of the OSD map's limits on how full an OSD may be.
type Ratio string

// The ratios, from lowest to highest.
const (
	NearFullRatio     Ratio = "nearfull"
	BackfillFullRatio Ratio = "backfillfull"
	FullRatio         Ratio = "full"
)

// SetRatio sets a limit, from 0 to 1.
func (c *Client) SetRatio(ctx context.Context, ratio Ratio, value float64) error {
	return c.do(ctx, "osd set-"+string(ratio)+"-ratio", args{"ratio": value})
}

// RequireClientRelease bars clients older than the named release. Ceph refuses while one is connected.
func (c *Client) RequireClientRelease(ctx context.Context, release string) error {
	return c.do(ctx, "osd set-require-min-compat-client", args{"version": release})
}

// MuteHealth hides a health check until it is unmuted, whether or not it is raised now.
func (c *Client) MuteHealth(ctx context.Context, code string) error {
	return c.do(ctx, "health mute", args{"code": code, "sticky": true})
}

// UnmuteHealth shows a health check again.
func (c *Client) UnmuteHealth(ctx context.Context, code string) error {
	return c.do(ctx, "health unmute", args{"code": code})
}
