package v1

import (
	"encoding/json"

	k8sjson "sigs.k8s.io/json"
)

// For three fields, false written out differs from leaving the field out. Each is a plain bool, as in Rook's
// types, and has a companion that holds the written false. True wins over the companion.

// WantsPodBudgets reports whether drains are guarded. They are unless managePodBudgets is false outright.
func (d DisruptionManagementSpec) WantsPodBudgets() bool {
	return d.ManagePodBudgets || !d.NoPodBudgets
}

// AllowsOneCopy reports whether requireSafeReplicaSize is false outright.
func (r ReplicatedSpec) AllowsOneCopy() bool { return r.NoSafeReplicaSize && !r.RequireSafeReplicaSize }

// LeavesSSLOut reports whether ssl is neither true nor false outright.
func (d DashboardSpec) LeavesSSLOut() bool { return !d.SSL && !d.NoSSL }

// MarshalJSON writes NoPodBudgets as managePodBudgets: false.
func (d DisruptionManagementSpec) MarshalJSON() ([]byte, error) {
	type plain DisruptionManagementSpec
	return encodeWithFalse(plain(d), "managePodBudgets", !d.WantsPodBudgets())
}

// UnmarshalJSON decodes the object and fills NoPodBudgets.
func (d *DisruptionManagementSpec) UnmarshalJSON(data []byte) error {
	type plain DisruptionManagementSpec
	return decodeNotingFalse(data, (*plain)(d), "managePodBudgets", &d.NoPodBudgets)
}

// MarshalJSON writes NoSafeReplicaSize as requireSafeReplicaSize: false.
func (r ReplicatedSpec) MarshalJSON() ([]byte, error) {
	type plain ReplicatedSpec
	return encodeWithFalse(plain(r), "requireSafeReplicaSize", r.AllowsOneCopy())
}

// UnmarshalJSON decodes the object and fills NoSafeReplicaSize.
func (r *ReplicatedSpec) UnmarshalJSON(data []byte) error {
	type plain ReplicatedSpec
	return decodeNotingFalse(data, (*plain)(r), "requireSafeReplicaSize", &r.NoSafeReplicaSize)
}

// MarshalJSON writes NoSSL as ssl: false.
func (d DashboardSpec) MarshalJSON() ([]byte, error) {
	type plain DashboardSpec
	return encodeWithFalse(plain(d), "ssl", d.NoSSL && !d.SSL)
}

// UnmarshalJSON decodes the object and fills NoSSL.
func (d *DashboardSpec) UnmarshalJSON(data []byte) error {
	type plain DashboardSpec
	return decodeNotingFalse(data, (*plain)(d), "ssl", &d.NoSSL)
}

func encodeWithFalse[T any](object T, key string, isFalse bool) ([]byte, error) {
	data, err := json.Marshal(object)
	if err != nil || !isFalse {
		return data, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	fields[key] = json.RawMessage("false")
	return json.Marshal(fields)
}

func decodeNotingFalse[T any](data []byte, into *T, key string, isFalse *bool) error {
	if err := k8sjson.UnmarshalCaseSensitivePreserveInts(data, into); err != nil {
		return err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if value, written := fields[key]; written {
		*isFalse = string(value) == "false"
	}
	return nil
}
