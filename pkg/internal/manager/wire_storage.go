package manager

func (m *Manager) wireStorage() {}
