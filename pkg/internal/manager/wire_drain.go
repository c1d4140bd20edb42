package manager

func (m *Manager) wireDrain() {}
