package harness

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Call is a request that a ServiceAccount made to the API server.
type Call struct {
	At             time.Time `json:"requestReceivedTimestamp"`
	Verb           string
	User           struct{ Username string }
	ObjectRef      struct{ Resource, Subresource, Namespace, Name string }
	ResponseStatus struct{ Code int }
}

// IsWrite tells a write from a read.
func (c Call) IsWrite() bool { return c.Verb != "get" && c.Verb != "list" && c.Verb != "watch" }

func (c Call) String() string {
	o := c.ObjectRef
	return fmt.Sprintf("%s %s %s (%d)", c.Verb, filepath.Join(o.Resource, o.Subresource), o.Name, c.ResponseStatus.Code)
}

// RecordCalls returns a function that lists the calls made since by the test's ServiceAccounts,
// without watches and leases.
func (l *Lab) RecordCalls() func() []Call {
	l.T.Helper()
	log, err := os.Open(filepath.Join(l.state, "log", "audit.jsonl"))
	l.Must(err)
	l.test.Cleanup(func() { l.Must(log.Close()) })
	start, err := log.Seek(0, io.SeekEnd)
	l.Must(err)
	namespaces := append(l.watchedNamespaces(), l.OperatorNamespace)
	return func() (calls []Call) {
		l.T.Helper()
		text, err := io.ReadAll(io.NewSectionReader(log, start, 1<<40))
		l.Must(err)
		for line := range strings.Lines(string(text)) {
			var call Call
			if json.Unmarshal([]byte(line), &call) != nil {
				continue // the first or last line, caught half written
			}
			namespace, _, _ := strings.Cut(strings.TrimPrefix(call.User.Username, "system:serviceaccount:"), ":")
			if slices.Contains(namespaces, namespace) && call.Verb != "watch" && call.ObjectRef.Resource != "leases" {
				calls = append(calls, call)
			}
		}
		return calls
	}
}

// Usage is what the operator's container has used.
type Usage struct {
	CPU time.Duration // since it started
	// In bytes: the memory that no file backs, and the largest that the resident set has been.
	Private, Peak int64
}

// OperatorUsage reads the operator's usage from /proc.
func (l *Lab) OperatorUsage() (total Usage) {
	l.T.Helper()
	pods := l.OperatorPods()
	if len(pods) != 1 {
		l.T.Fatalf("want one operator pod, have:\n%s", describePods(pods))
	}
	for _, pid := range l.Processes(pods[0]) {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		l.Must(err)
		fields := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:]))
		number := func(field int) int64 { // as proc(5) counts them
			n, err := strconv.ParseInt(fields[field-3], 10, 64)
			l.Must(err)
			return n
		}
		total.CPU += time.Duration(number(14)+number(15)+number(16)+number(17)) * 10 * time.Millisecond
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		l.Must(err)
		for label, sum := range map[string]*int64{"RssAnon:": &total.Private, "VmHWM:": &total.Peak} {
			var kiB int64
			_, rest, _ := strings.Cut(string(status), label)
			_, err := fmt.Sscan(rest, &kiB)
			l.Must(err)
			*sum += kiB << 10
		}
	}
	if total.Private == 0 {
		l.T.Fatal("the operator has no process")
	}
	return total
}
