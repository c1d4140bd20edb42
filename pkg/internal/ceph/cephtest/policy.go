package cephtest

import "syscall"

func init() {
	for name, field := range map[string]func(*OSDMap) *float64{
		"nearfull":     func(m *OSDMap) *float64 { return &m.NearFullRatio },
		"backfillfull": func(m *OSDMap) *float64 { return &m.BackfillFullRatio },
		"full":         func(m *OSDMap) *float64 { return &m.FullRatio },
	} {
		register("osd set-"+name+"-ratio", handler{write: true, run: func(s *State, r request) (any, error) {
			*field(&s.OSDMap) = float64(argument[float32](r, "ratio"))
			return nil, nil
		}})
	}
	register("osd set-require-min-compat-client", handler{write: true, run: func(s *State, r request) (any, error) {
		s.OSDMap.MinCompatClient = r.text("version")
		return nil, nil
	}})
	register("health mute", handler{write: true, run: func(s *State, r request) (any, error) {
		if _, raised := s.Checks[r.text("code")]; !raised && !argument[bool](r, "sticky") {
			return nil, r.fail(syscall.ENOENT, "health alert %s is not currently raised", r.text("code"))
		}
		s.Mutes[r.text("code")] = true
		return nil, nil
	}})
	register("health unmute", handler{write: true, run: func(s *State, r request) (any, error) {
		delete(s.Mutes, r.text("code"))
		return nil, nil
	}})
}
