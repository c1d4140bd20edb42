package apitest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Metadata, users: ["` + OperatorUser + `"]}, {level: None}]
`

// Call is a request of the operator's.
type Call struct {
	Verb           string
	RequestURI     string
	ObjectRef      struct{ Resource, Subresource string }
	ResponseStatus struct{ Code int }
}

// IsWrite tells a write from a read.
func (c Call) IsWrite() bool { return c.Verb != "get" && c.Verb != "list" && c.Verb != "watch" }

// Calls lists the operator's requests so far, oldest first.
func (s *Server) Calls(t testing.TB) (calls []Call) {
	t.Helper()
	log, err := os.ReadFile(filepath.Join(s.dir, "audit.jsonl"))
	must(t, err)
	for line := range strings.Lines(string(log)) {
		if strings.HasSuffix(line, "\n") { // or it is still being written
			var call Call
			must(t, json.Unmarshal([]byte(line), &call))
			calls = append(calls, call)
		}
	}
	return calls
}
