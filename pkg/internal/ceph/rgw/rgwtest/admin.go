package rgwtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ceph/go-ceph/rgw/admin"
)

// Admin is radosgw-admin, for a store of this name with pools of its own.
func (s *Store) Admin(name string, input []byte, args ...string) (output []byte, err error) {
	words, flags := parseArgs(args)
	var result reply
	s.With(func(state *State) { result = state.command(name, words, flags, input) })
	return result.output(words)
}

func parseArgs(args []string) (words []string, flags map[string]string) {
	flags = map[string]string{}
	for _, arg := range args {
		if flag, isFlag := strings.CutPrefix(arg, "--"); isFlag {
			key, value, _ := strings.Cut(flag, "=")
			flags[key] = value
		} else {
			words = append(words, arg)
		}
	}
	return words, flags
}

func (r reply) output(words []string) ([]byte, error) {
	if r.refusal != "" {
		return nil, fmt.Errorf("radosgw-admin %s: %s", strings.Join(words, " "), r.refusal)
	}
	return r.body, nil
}

type userEntry struct {
	Data *admin.User `json:"data"`
}

func (s *State) command(name string, words []string, flags map[string]string, input []byte) reply {
	kind, verb := words[0], words[1]
	if kind == "realm" || kind == "zonegroup" || kind == "zone" {
		return s.structure(name, kind, verb)
	}
	if !s.Made["realm"] || kind != "period" && !s.Made["zone"] {
		return refuse("no such zone")
	}
	switch uid := strings.TrimPrefix(words[len(words)-1], "user:"); kind + " " + verb {
	case "period get":
		return answer(map[string]string{"master_zone": map[bool]string{true: name}[s.Made["period"]]})
	case "period update":
		s.Made["period"] = true
	case "bucket list":
		return answer(s.bucketsOf(""))
	case "metadata list":
		return answer(slices.Collect(maps.Keys(s.Users)))
	case "user create":
		s.AddUser(flags["uid"])
	case "caps add":
		editCaps(s.Users[flags["uid"]], true, flags["caps"])
	case "metadata get":
		return answer(userEntry{s.Users[uid]})
	case "metadata put":
		var entry userEntry
		if err := json.Unmarshal(input, &entry); err != nil {
			return refuse(err.Error())
		}
		s.Users[uid] = entry.Data
	default:
		return refuse("not known to rgwtest")
	}
	return reply{}
}

func (s *State) structure(name, kind, verb string) reply {
	switch {
	case verb == "list" && s.Made[kind]:
		return answer(map[string][]string{kind + "s": {name}})
	case verb == "list":
		return reply{body: []byte("{}")}
	case s.Made[kind] == (verb == "create"):
		return refuse("exists already, or not at all")
	case verb == "get":
		return answer(map[string]string{"domain_root": name + ".rgw.meta:root"})
	case verb == "create" || verb == "delete" || verb == "rm":
		s.Made[kind] = verb == "create"
		s.Made["period"] = s.Made["period"] && s.Made["realm"]
	}
	return reply{}
}
