package bucket

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"maps"
	"slices"
)

// singular gives the XML element for each member of a list in the AWS CLI's JSON.
var singular = map[string]string{
	"Rules": "Rule", "Tags": "Tag", "Transitions": "Transition", "NoncurrentVersionTransitions": "NoncurrentVersionTransition",
}

// lifecycleXML turns a lifecycle as the AWS CLI takes it into what S3 takes, and nothing into nil. The gateway judges it.
func lifecycleXML(document string) []byte {
	if document == "" {
		return nil
	}
	var out bytes.Buffer
	writeElement(&out, "LifecycleConfiguration", json.RawMessage(document))
	return out.Bytes()
}

func writeElement(out *bytes.Buffer, name string, value json.RawMessage) {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) == nil {
		for _, item := range list {
			writeElement(out, cmp.Or(singular[name], name), item)
		}
		return
	}
	var members map[string]json.RawMessage
	text := string(value)
	out.WriteString("<" + escaped(name) + ">")
	if json.Unmarshal(value, &members) == nil {
		for _, member := range slices.Sorted(maps.Keys(members)) {
			writeElement(out, member, members[member])
		}
	} else {
		// A number or a boolean stays as it is written.
		_ = json.Unmarshal(value, &text)
		out.WriteString(escaped(text))
	}
	out.WriteString("</" + escaped(name) + ">")
}

func escaped(text string) string {
	var out bytes.Buffer
	// A Buffer never fails.
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}
