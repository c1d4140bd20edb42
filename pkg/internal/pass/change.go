package pass

// Change is one thing that a step would do under a spec. Finding it out writes nothing.
type Change struct {
	// Action is a verb: add, remove, replace, format, inspect, set or unset.
	Action string `json:"action"`
	// Object is what it acts on, such as "mon", "node1:/dev/sdb" or "global/log_to_file".
	Object string `json:"object"`
	// Detail gives the value or the reason, and never a secret.
	Detail string `json:"detail,omitempty"`
}
