package cephtest

import (
	"maps"
	"slices"
	"strings"
	"syscall"
)

func init() {
	register("config dump", handler{run: configDump})
	register("config get", handler{run: configGet})
	register("config set", handler{write: true, run: configSet})
	register("config rm", handler{write: true, run: func(s *State, r request) (any, error) {
		delete(s.Config[r.text("who")], optionName(r.text("name")))
		return nil, nil
	}})
	register("config-key get", handler{run: func(s *State, r request) (any, error) {
		value, found := s.ConfigKeys[r.text("key")]
		if !found {
			return nil, r.fail(syscall.ENOENT, "")
		}
		return []byte(value), nil
	}})
	register("config-key dump", handler{run: func(s *State, r request) (any, error) {
		found := maps.Clone(s.ConfigKeys)
		maps.DeleteFunc(found, func(key, _ string) bool { return !strings.HasPrefix(key, r.text("key")) })
		return found, nil
	}})
	register("config-key set", handler{write: true, run: func(s *State, r request) (any, error) {
		s.ConfigKeys[r.text("key")] = string(r.input)
		return nil, nil
	}})
	register("config-key rm", handler{write: true, run: func(s *State, r request) (any, error) {
		delete(s.ConfigKeys, r.text("key"))
		return nil, nil
	}})
}

func optionName(name string) string { return strings.ReplaceAll(name, " ", "_") }

func configDump(s *State, _ request) (any, error) {
	options := []object{}
	for _, who := range slices.Sorted(maps.Keys(s.Config)) {
		section, mask, _ := strings.Cut(who, "/")
		for _, name := range slices.Sorted(maps.Keys(s.Config[who])) {
			options = append(options, object{"section": section, "mask": mask, "name": name, "value": s.Config[who][name]})
		}
	}
	return options, nil
}

// configGet knows no defaults: an option that is not set reads as empty.
func configGet(s *State, r request) (any, error) {
	daemonType, _, _ := strings.Cut(r.text("who"), ".")
	for _, who := range []string{r.text("who"), daemonType, "global"} {
		if value, found := s.Config[who][optionName(r.text("key"))]; found {
			return []byte(value + "\n"), nil
		}
	}
	return []byte("\n"), nil
}

func configSet(s *State, r request) (any, error) {
	who, name := r.text("who"), optionName(r.text("name"))
	if message, rejected := s.RejectConfig[name]; rejected {
		return nil, r.fail(syscall.EINVAL, "%s", message)
	}
	section, _, _ := strings.Cut(who, "/")
	daemonType, _, _ := strings.Cut(section, ".")
	if !slices.Contains([]string{"global", "mon", "mgr", "osd", "mds", "client"}, daemonType) {
		return nil, r.fail(syscall.EINVAL, "unrecognized config target '%s'", who)
	}
	if s.Config[who] == nil {
		s.Config[who] = map[string]string{}
	}
	s.Config[who][name] = r.text("value")
	return nil, nil
}
