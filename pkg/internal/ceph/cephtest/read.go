package cephtest

// Read is With for an f that changes nothing. It is much cheaper, and wakes nobody.
func (c *Cluster) Read(f func(*State)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f(&c.state)
}
