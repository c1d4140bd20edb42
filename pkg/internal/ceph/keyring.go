package ceph

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Entities that every cluster has.
const (
	AdminEntity = "client.admin"
	MonEntity   = "mon."
)

// Caps maps a daemon type (mon, mgr, osd, mds) to what a user may do there.
type Caps map[string]string

// AdminCaps allow everything.
func AdminCaps() Caps {
	return Caps{"mon": "allow *", "mgr": "allow *", "osd": "allow *", "mds": "allow *"}
}

// list flattens the caps as auth commands take them.
func (c Caps) list() []string {
	pairs := make([]string, 0, 2*len(c))
	for _, daemon := range slices.Sorted(maps.Keys(c)) {
		pairs = append(pairs, daemon, c[daemon])
	}
	return pairs
}

// User is a cephx entity with its key.
type User struct {
	Entity string
	// Key is the one to hand out: during a rotation, the new one.
	Key  string
	Caps Caps
	// Retiring is the key that Ceph still accepts until Key is first used. It is empty outside a rotation.
	Retiring string
}

// UnmarshalJSON reads a user as Ceph prints it.
func (u *User) UnmarshalJSON(data []byte) error {
	var reply struct {
		Entity  string `json:"entity"`
		Key     string `json:"key"`
		Pending string `json:"pending_key"`
		Caps    Caps   `json:"caps"`
	}
	err := json.Unmarshal(data, &reply)
	*u = User{Entity: reply.Entity, Key: reply.Key, Caps: reply.Caps}
	if reply.Pending != "" {
		u.Key, u.Retiring = reply.Pending, reply.Key
	}
	return err
}

// String names the user without its key.
func (u User) String() string { return u.Entity }

// GoString keeps the key out of %#v.
func (u User) GoString() string { return u.Entity }

// ClientEntity adds "client." to a user's name unless it is there.
func ClientEntity(user string) string { return "client." + strings.TrimPrefix(user, "client.") }

var (
	entityName = regexp.MustCompile(`^(mon\.|(client|mon|mgr|osd|mds)\.[A-Za-z0-9_.@:+-]+)$`)
	daemonType = regexp.MustCompile(`^[a-z]+$`)
)

// ValidateEntity refuses a name that a keyring could not hold as it is.
func ValidateEntity(entity string) error {
	if !entityName.MatchString(entity) {
		return fmt.Errorf("%.80q is not a Ceph user name: want type.id, with an id of letters, digits and _.@:+-", entity)
	}
	return nil
}

// Keyring is the content of a keyring file.
type Keyring []User

// Find returns the entry for an entity.
func (k Keyring) Find(entity string) (User, bool) {
	return sliceutil.Find(k, func(user User) bool { return user.Entity == entity })
}

// Ceph starts a comment at # or ; even between quotes.
var capEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `#`, `\#`, `;`, `\;`)

// Format writes the keyring file. It refuses text that would not read back as it was given.
func (k Keyring) Format() (string, error) {
	var file strings.Builder
	for _, user := range k {
		if err := user.validate(); err != nil {
			return "", err
		}
		fmt.Fprintf(&file, "[%s]\n\tkey = %s\n", user.Entity, user.Key)
		for _, daemon := range slices.Sorted(maps.Keys(user.Caps)) {
			fmt.Fprintf(&file, "\tcaps %s = \"%s\"\n", daemon, capEscaper.Replace(user.Caps[daemon]))
		}
	}
	return file.String(), nil
}

func (u User) validate() error {
	if err := ValidateEntity(u.Entity); err != nil {
		return err
	}
	if _, err := KeyTypeOf(u.Key); err != nil {
		return fmt.Errorf("key of %s: %w", u.Entity, err)
	}
	for daemon, grant := range u.Caps {
		if !daemonType.MatchString(daemon) {
			return fmt.Errorf("caps of %s: %q is not a daemon type", u.Entity, daemon)
		}
		if strings.ContainsFunc(grant, unicode.IsControl) {
			return fmt.Errorf("%s caps of %s hold a line break or another control character", daemon, u.Entity)
		}
	}
	return nil
}

var capUnescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\#`, `#`, `\;`, `;`)

// ParseKeyring reads a keyring file. As in Ceph, a user who is listed twice has the later settings.
// Its errors give line numbers, never content.
func ParseKeyring(text string) (Keyring, error) {
	var keyring Keyring
	var current int
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(withoutComment(line))
		name, value, isSetting := strings.Cut(line, "=")
		switch {
		case line == "":
		case line[0] == '[' && line[len(line)-1] == ']':
			entity := strings.TrimSpace(line[1 : len(line)-1])
			if current = slices.IndexFunc(keyring, func(u User) bool { return u.Entity == entity }); current < 0 {
				current, keyring = len(keyring), append(keyring, User{Entity: entity})
			}
		case isSetting && len(keyring) > 0 && !strings.Contains(name, "["):
			keyring[current].set(name, capUnescaper.Replace(unquote(strings.TrimSpace(value))))
		default:
			return nil, fmt.Errorf("keyring line %d is neither a [user] nor one of its settings", i+1)
		}
	}
	for i, user := range keyring {
		if _, err := KeyTypeOf(user.Key); err != nil {
			return nil, fmt.Errorf("keyring entry %d: %w", i+1, err)
		}
	}
	return keyring, nil
}

func withoutComment(line string) string {
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '#', ';':
			return line[:i]
		}
	}
	return line
}

func (u *User) set(name, value string) {
	switch words := strings.Fields(strings.ReplaceAll(name, "_", " ")); {
	case len(words) == 1 && words[0] == "key":
		u.Key = value
	case len(words) == 2 && words[0] == "caps":
		if u.Caps == nil {
			u.Caps = Caps{}
		}
		u.Caps[words[1]] = value
	}
}

func unquote(value string) string {
	if len(value) < 2 || value[0] != value[len(value)-1] || value[0] != '"' && value[0] != '\'' {
		return value
	}
	return value[1 : len(value)-1]
}
