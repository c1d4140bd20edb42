package session

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Explain adds the next step to the failures that any command can meet.
func Explain(err error) string {
	if errors.Is(err, context.Canceled) {
		return "interrupted"
	}
	if call, ok := errors.AsType[*url.Error](err); ok {
		server := call.URL
		if parsed, err := url.Parse(call.URL); err == nil {
			server = parsed.Host
		}
		return fmt.Sprintf("cannot reach the Kubernetes API server at %s (%v); check --kubeconfig and --context", server, call.Err)
	}
	switch {
	case apierrors.IsUnauthorized(err):
		return "the Kubernetes API server does not accept your credentials; log in again, or check --kubeconfig and --context"
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot "):
		return fmt.Sprintf("permission denied: %v; ask for that permission, or use another --context", err)
	}
	return err.Error()
}

// OneLine makes text from a file, a server or a pod fit a line, and keeps it from steering the terminal.
func OneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.Join(words, " ")
}

// MayPass reports whether the same call to the API server could succeed later.
func MayPass(err error) bool {
	_, unreachable := errors.AsType[*url.Error](err)
	return unreachable || apierrors.IsServiceUnavailable(err) || apierrors.IsInternalError(err) ||
		apierrors.IsTimeout(err) || apierrors.IsServerTimeout(err) || apierrors.IsTooManyRequests(err)
}

// ExitCode ends a command that has said all there is to say.
type ExitCode int

func (c ExitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Interruptibly returns as soon as ctx ends, for work that takes no context, such as reading a pipe. The work is left to run.
func Interruptibly[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return result, ctx.Err()
	case err := <-done:
		return value, err
	}
}
