package bucket

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"
)

func FuzzAGrantComesAndGoesWithoutATrace(f *testing.F) {
	f.Add([]byte(`{"Version":"2012-10-17","Id":"p",` +
		`"Statement":[{"Sid":"obc-other","Effect":"Allow"},{"Effect":"Deny","Condition":{"a":1.0}}]}`))
	f.Add([]byte(`{"Statement": {"Sid":"one"}}`))
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, document []byte) {
		const user = "obc-ns-claim"
		isOurs := func(statement json.RawMessage) bool { return sid(statement) == user }
		before, err := parsePolicy(document)
		if err != nil || slices.ContainsFunc(before.Statement, isOurs) {
			return
		}
		encoded := func(p policy, err error) []byte {
			if err != nil {
				t.Fatal(err)
			}
			document, err := p.encode()
			if err != nil {
				t.Fatal(err)
			}
			return document
		}
		granted, err := parsePolicy(encoded(before.withGrant("b", user, true)))
		if err != nil || len(granted.Statement) != len(before.Statement)+1 || !slices.ContainsFunc(granted.Statement, isOurs) {
			t.Fatalf("with the grant it is %s, %v", granted, err)
		}
		if got, want := encoded(granted.withGrant("b", user, false)), encoded(before, nil); !bytes.Equal(got, want) {
			t.Errorf("%s became %s", want, got)
		}
	})
}
