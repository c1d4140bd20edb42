package validation

import (
	"fmt"
	"slices"
	"strings"
)

var (
	capVerbs    = []string{"allow", "profile"}
	capProfiles = []string{
		"bootstrap-mds", "bootstrap-mgr", "bootstrap-osd", "bootstrap-rbd", "bootstrap-rbd-mirror", "bootstrap-rgw", "cephfs-mirror",
		"crash",
		"fs-client", "mds", "mgr", "osd", "rbd", "rbd-mirror", "rbd-mirror-peer", "rbd-read-only", "read-only", "read-write",
		"role-definer",
		"simple-rados-client", "simple-rados-client-with-blocklist",
	}
	// capWords may follow allow, as may letters such as rwx.
	capWords = []string{
		"all", "class", "class-read", "class-write", "command", "module", "namespace", "object_prefix", "pool", "profile", "service", "tag",
	}
	capLetters = lazyRegexp(`^(\*|[rwxfps]+)$`)
	quoted     = lazyRegexp(`"[^"]*"|'[^']*'`)
)

// caps checks the leading words of each grant. The rest is left to Ceph, whose grammar grows.
func (fs *Findings) caps(path, text string) {
	suggest := func(word string, known []string) string {
		return fmt.Sprintf("the nearest right one is %q", Nearest(word, known))
	}
	for grant := range strings.FieldsFuncSeq(quoted().ReplaceAllString(text, `""`), func(r rune) bool { return r == ',' || r == ';' }) {
		words := strings.Fields(strings.ReplaceAll(grant, "=", " "))
		// A list of group ids has commas too.
		if len(words) == 0 || words[0][0] >= '0' && words[0][0] <= '9' {
			continue
		}
		if len(words) > 1 && words[0] == "allow" && words[1] == "profile" {
			words = words[1:]
		}
		switch {
		case !slices.Contains(capVerbs, words[0]):
			fs.refuse(path, fmt.Sprintf("no grant starts with the word %.64q", words[0]), suggest(words[0], capVerbs))
		case len(words) == 1 || words[1] == `""`:
		case words[0] == "profile" && !slices.Contains(capProfiles, words[1]):
			fs.warn(path, fmt.Sprintf("%.64q is no profile that corvid knows, and Ceph grants nothing for one that it lacks", words[1]),
				suggest(words[1], capProfiles))
		case words[0] == "allow" && !capLetters().MatchString(words[1]) && !slices.Contains(capWords, words[1]):
			fs.warn(path, fmt.Sprintf("%.64q is no word that corvid knows after allow", words[1]),
				suggest(words[1], append([]string{"r", "rw", "rwx"}, capWords...)))
		}
	}
}
