package identity

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/kube"
	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

const (
	keyData        = "data"
	keyMaxID       = "maxMonId"
	keyMapping     = "mapping"
	keyOutOfQuorum = "outOfQuorum"
	keyExternal    = "externalMons"
	keyCSI         = "csi-cluster-config-json"
)

// Endpoints are the content of the ConfigMap rook-ceph-mon-endpoints.
type Endpoints struct {
	// Mons maps each mon's id to its host:port. External mons are among them.
	Mons map[string]string
	// MaxID is the index of the highest name ever used, or -1.
	MaxID int
	// Nodes says where mons are pinned. A mon that can move has a zone at most.
	Nodes map[string]Node
	// OutOfQuorum and External are sorted ids.
	OutOfQuorum, External []string
}

// Node is a mon's home. The spelling of its JSON is Rook's.
type Node struct {
	Name     string `json:"Name,omitempty"`
	Hostname string `json:"Hostname,omitempty"`
	Address  string `json:"Address,omitempty"`
	Zone     string `json:"zone,omitempty"`
}

type mapping struct {
	Node map[string]*Node `json:"node"`
}

// IDs returns the mons' ids, sorted.
func (e Endpoints) IDs() []string { return slices.Sorted(maps.Keys(e.Mons)) }

// Addresses returns each mon's host:port, in the order of the ids.
func (e Endpoints) Addresses() []string { return e.addressesOf(e.IDs()) }

func (e Endpoints) addressesOf(ids []string) []string {
	addresses := make([]string, len(ids))
	for i, id := range ids {
		addresses[i] = e.Mons[id]
	}
	return addresses
}

// LoadEndpoints reads the ConfigMap.
func LoadEndpoints(ctx context.Context, client *kube.Client, namespace string) (Endpoints, error) {
	configMap, found, err := client.ConfigMaps.Get(ctx, namespace, EndpointsName)
	if err := readError(endpointsObject, found, err); err != nil {
		return Endpoints{}, err
	}
	return ParseEndpoints(configMap.Data)
}

// ParseEndpoints reads the ConfigMap's data.
func ParseEndpoints(data map[string]string) (e Endpoints, err error) {
	e = Endpoints{MaxID: -1, OutOfQuorum: list(data[keyOutOfQuorum]), External: list(data[keyExternal])}
	if e.Mons, err = parseMons(data[keyData]); err != nil {
		return Endpoints{}, err
	}
	if e.Nodes, err = parseMapping(data[keyMapping]); err != nil {
		return Endpoints{}, &DamagedError{endpointsObject, keyMapping, err}
	}
	if stored := strings.TrimSpace(data[keyMaxID]); stored != "" {
		if e.MaxID, err = strconv.Atoi(stored); err != nil || e.MaxID < -1 || e.MaxID > maxIndex {
			return Endpoints{}, &DamagedError{
				endpointsObject, keyMaxID, fmt.Errorf("%.40q is not a number from -1 to %d", stored, maxIndex),
			}
		}
	}
	for id := range e.Mons {
		if !slices.Contains(e.External, id) {
			e.MaxID = max(e.MaxID, MonIndex(id))
		}
	}
	return e, nil
}

var monID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)

func parseMons(data string) (map[string]string, error) {
	mons := map[string]string{}
	for _, entry := range list(data) {
		id, address, _ := strings.Cut(entry, "=")
		_, err := ceph.MonHost([]string{address})
		switch {
		case err != nil || !monID.MatchString(id):
			err = fmt.Errorf("%.80q is not of the form a=10.0.0.1:6789", entry)
		case mons[id] != "":
			err = fmt.Errorf("it lists mon %s twice", id)
		}
		if err != nil {
			return nil, &DamagedError{endpointsObject, keyData, err}
		}
		mons[id] = address
	}
	return mons, nil
}

func parseMapping(data string) (map[string]Node, error) {
	var stored mapping
	if strings.TrimSpace(data) != "" && json.Unmarshal([]byte(data), &stored) != nil {
		return nil, errors.New(`it is not JSON of the form {"node":{"a":{"Name":"n1","Hostname":"n1","Address":"10.1.0.11"}}}`)
	}
	nodes := map[string]Node{}
	for id, node := range stored.Node {
		nodes[id] = Node{}
		if node != nil {
			nodes[id] = *node
		}
	}
	return nodes, nil
}

func list(commaSeparated string) []string {
	var items []string
	for item := range strings.SplitSeq(commaSeparated, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return sliceutil.Union(items)
}

// ConfigMap builds the ConfigMap.
func (e Endpoints) ConfigMap(namespace string) *corev1.ConfigMap {
	entries := sliceutil.Map(e.IDs(), func(id string) string { return id + "=" + e.Mons[id] })
	homes := mapping{Node: map[string]*Node{}}
	for id, node := range e.Nodes {
		homes.Node[id] = nil
		if node != (Node{}) {
			homes.Node[id] = &node
		}
	}
	type csiEntry struct {
		ClusterID string   `json:"clusterID"`
		Monitors  []string `json:"monitors"`
	}
	return &corev1.ConfigMap{
		ObjectMeta: protectedMeta(namespace, EndpointsName),
		Data: map[string]string{
			keyData:        strings.Join(entries, ","),
			keyMaxID:       strconv.Itoa(e.MaxID),
			keyMapping:     encode(homes),
			keyOutOfQuorum: strings.Join(e.OutOfQuorum, ","),
			keyExternal:    strings.Join(e.External, ","),
			keyCSI:         encode([]csiEntry{{namespace, e.Addresses()}}),
		},
	}
}

// Equal reports whether both would be stored alike.
func (e Endpoints) Equal(other Endpoints) bool {
	return e.MaxID == other.MaxID && maps.Equal(e.Mons, other.Mons) && maps.Equal(e.Nodes, other.Nodes) &&
		slices.Equal(e.OutOfQuorum, other.OutOfQuorum) && slices.Equal(e.External, other.External)
}

// encode is for values made of strings alone, which always have a JSON form.
func encode[T any](value T) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// maxIndex is that of "zzzz".
const maxIndex = 26 + 26*26 + 26*26*26 + 26*26*26*26 - 1

var (
	letterID = regexp.MustCompile(`^[a-z]{1,4}$`)
	legacyID = regexp.MustCompile(`mon([0-9]{1,5})$`)
)

// MonID returns the name of the mon with an index: a for 0, z for 25, aa for 26.
func MonID(index int) string {
	var id string
	for n := index + 1; n > 0; n = (n - 1) / 26 {
		id = string(rune('a'+(n-1)%26)) + id
	}
	return id
}

// MonIndex undoes MonID, and reads legacy ids such as mon0. It is -1 for a name that no operator gave.
func MonIndex(id string) int {
	if match := legacyID.FindStringSubmatch(id); match != nil {
		index, _ := strconv.Atoi(match[1]) // five digits at most
		return index
	}
	if !letterID.MatchString(id) {
		return -1
	}
	n := 0
	for _, letter := range id {
		n = n*26 + int(letter-'a') + 1
	}
	return n - 1
}
