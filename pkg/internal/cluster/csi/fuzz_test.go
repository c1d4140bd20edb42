package csi

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestANullInAListIsKept(t *testing.T) {
	after, changed, err := entries{[]byte(`{"clusterID":"ns","x":[null]}`)}.with(access{ClusterID: "ns"})
	if err != nil || !changed || !strings.Contains(after.String(), `"x":[null]`) {
		t.Fatalf("got %s, %t, %v", after, changed, err)
	}
	if _, changed, err := after.with(access{ClusterID: "ns"}); changed || err != nil {
		t.Errorf("a second pass gives %t, %v", changed, err)
	}
}

func FuzzEntriesOfOtherClustersAreKept(f *testing.F) {
	f.Add(`[{"clusterID":"other","monitors":["192.0.2.9:6789"],"x":1.0},{"clusterID":"ns","monitors":[],"nfs":{"a":[1]}}]`)
	f.Add(`[{"clusterID":"5bb6","namespace":"ns","rbd":{"radosNamespace":"a"},"readAffinity":{"crushLocationLabels":null}}]`)
	f.Add(`[null,{"clusterID":"ns","monitors":null,"rbd":null,"x":[null],"y":null}]`)
	f.Fuzz(func(t *testing.T, text string) {
		before, err := parseEntries(text)
		if err != nil {
			return
		}
		want := access{ClusterID: "ns", Monitors: []string{"192.0.2.1:6789"}}
		after, _, err := before.with(want)
		if err == nil {
			after, err = parseEntries(after.String())
		}
		if err != nil {
			t.Fatal(err)
		}
		if kept := after.without("ns").String(); kept != before.without("ns").String() {
			t.Errorf("the other entries became %s", kept)
		}
		if !slices.ContainsFunc(after, func(entry json.RawMessage) bool {
			var fields map[string]json.RawMessage
			return json.Unmarshal(entry, &fields) == nil && string(fields["clusterID"]) == `"ns"` &&
				string(fields["monitors"]) == `["192.0.2.1:6789"]`
		}) {
			t.Errorf("%s lacks the cluster's mons", after)
		}
		if again, changed, err := after.with(want); changed || err != nil {
			t.Errorf("%s does not settle: %s, %v", after, again, err)
		}
	})
}
