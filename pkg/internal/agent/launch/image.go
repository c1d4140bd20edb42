package launch

// ImageReport is what `corvid agent inspect-image` finds.
type ImageReport struct {
	Format int `json:"format"`
	// Version is Ceph's own version line.
	Version     string `json:"version"`
	UID         int64  `json:"uid"`
	GID         int64  `json:"gid"`
	HasExporter bool   `json:"hasExporter,omitempty"`
}
