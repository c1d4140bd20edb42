package rgwzone

import (
	"net/url"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// The keys of a realm's Secret.
const (
	RealmAccessKey = "access-key"
	RealmSecretKey = "secret-key"
)

// RealmSecret names the Secret with the key of a realm's system user.
func RealmSecret(realm string) string { return realm + "-keys" }

// SystemUser is the user as which a realm's zones call each other.
func SystemUser(realm string) string { return realm + "-system-user" }

// Realm makes a realm that is missing, or fetches it from another site. It never puts one realm in another's place.
type Realm struct {
	// Pull is a gateway of the master zone.
	Pull    string `json:"pull,omitempty"`
	Default bool   `json:"default,omitempty"`
}

// Join makes a zone, and its zonegroup if that is new, and commits the period if that lacks anything.
type Join struct {
	Realm Realm `json:"realm"`
	// Layout gives the pools, and whether the zone must exist.
	Layout    Setup     `json:"layout"`
	Endpoints Endpoints `json:"endpoints"`
	// OldSignature is for a release whose master zone refuses the signatures of version 4 that the release itself makes.
	OldSignature bool `json:"oldSignature,omitempty"`
}

// Leave takes a zone out of its realm, and removes it. CheckOnly does not apply.
type Leave struct {
	Removal
	Realm        Realm `json:"realm"`
	OldSignature bool  `json:"oldSignature,omitempty"`
}

// Endpoints are the URLs at which a zone is to be reached.
type Endpoints struct {
	// Wanted may be empty, and the zone then keeps what it has.
	Wanted []string `json:"wanted,omitempty"`
	// Stated means that the user gave Wanted. Otherwise they replace only Earlier ones and those of Services in Namespace,
	// since an address that was set by hand may be the only one that other sites can reach.
	Stated    bool     `json:"stated,omitempty"`
	Earlier   []string `json:"earlier,omitempty"`
	Namespace string   `json:"namespace,omitempty"`
}

// Differ reports whether some endpoints are wanted, and the zone has others.
func (e Endpoints) Differ(have []string) bool {
	return len(e.Wanted) > 0 && !slices.Equal(sliceutil.Union(e.Wanted), sliceutil.Union(have))
}

// Replace reports whether Wanted are to take the place of those that the zone has.
func (e Endpoints) Replace(have []string) bool {
	byHand := func(endpoint string) bool {
		parsed, err := url.Parse(endpoint)
		ofService := err == nil && strings.HasSuffix(parsed.Hostname(), "."+e.Namespace+".svc")
		return !ofService && !slices.Contains(e.Earlier, endpoint) && !slices.Contains(e.Wanted, endpoint)
	}
	return e.Differ(have) && (e.Stated || !slices.ContainsFunc(have, byHand))
}
