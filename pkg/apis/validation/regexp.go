package validation

import (
	"regexp"
	"sync"
)

// lazyRegexp compiles a pattern at its first use, so that a kind which nobody uses costs no memory.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
