// Package wire is what the harness and radosclient say to each other.
package wire

// Op is a kind of request.
type Op string

// The requests that radosclient serves.
const (
	Command Op = "command" // Data is a JSON mon command
	Write   Op = "write"
	Read    Op = "read"
)

// Request is one line of input.
type Request struct {
	Op           Op
	Pool, Object string
	Data         []byte
}

// Reply is one line of output.
type Reply struct {
	Data  []byte
	Error string
	// Reconnect is set if the mons did not answer, or no longer take the key.
	Reconnect bool
}
