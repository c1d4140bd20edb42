package manager

func (m *Manager) wireMgr() {}
