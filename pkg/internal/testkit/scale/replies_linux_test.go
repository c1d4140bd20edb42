package scale

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strconv"
	"sync"

	"github.com/corvid-operator/corvid/pkg/internal/testkit/sim"
)

// The simulated Ceph sends only the fields that corvid reads, a tenth of the real maps. Here they get their real size.

type fields map[string]json.RawMessage

func decoded[T any](raw []byte) (value T) {
	return *sim.Must(&value, json.Unmarshal(raw, &value))
}

func encoded[T any](value T) json.RawMessage { return sim.Must(json.Marshal(value)) }

var recordedOSDMap = sync.OnceValue(func() fields {
	return decoded[fields](sim.Must(os.ReadFile("../../ceph/testdata/ceph-20/osd-dump.json")))
})

func atRealSize(command, reply []byte) []byte {
	switch decoded[struct{ Prefix string }](command).Prefix {
	case "osd dump":
		return realOSDMap(decoded[fields](reply))
	case "osd crush dump":
		return realCrushMap(decoded[fields](reply))
	}
	return reply
}

// realOSDMap gives each OSD all that a recorded one has, such as its eight addresses.
func realOSDMap(dump fields) []byte {
	osd, extra := decoded[[]fields](recordedOSDMap()["osds"])[0], decoded[[]fields](recordedOSDMap()["osd_xinfo"])[0]
	var osds, extras []json.RawMessage
	for _, own := range decoded[[]fields](dump["osds"]) {
		maps.Copy(osd, own)
		extra["osd"] = own["osd"]
		osds, extras = append(osds, encoded(osd)), append(extras, encoded(extra))
	}
	if osds != nil {
		dump["osds"], dump["osd_xinfo"] = encoded(osds), encoded(extras)
	}
	return encoded(dump)
}

// realCrushMap adds the fields that corvid skips, and the copy that Ceph keeps of each bucket for the device class.
func realCrushMap(dump fields) []byte {
	buckets := decoded[[]fields](dump["buckets"])
	shadowID := func(raw json.RawMessage) json.RawMessage {
		if id := decoded[int](raw); id < 0 {
			return encoded(id - len(buckets))
		}
		return raw
	}
	var all []fields
	for _, bucket := range buckets {
		maps.Copy(bucket, decoded[fields]([]byte(`{"type_id":1,"weight":32000,"alg":"straw2","hash":"rjenkins1"}`)))
		items := decoded[[]fields](bucket["items"])
		for i, item := range items {
			item["pos"] = []byte(strconv.Itoa(i))
		}
		bucket["items"] = encoded(items)
		shadow := maps.Clone(bucket)
		for _, item := range items {
			item["id"] = shadowID(item["id"])
		}
		shadow["id"], shadow["items"] = shadowID(bucket["id"]), encoded(items)
		shadow["name"] = encoded(fmt.Sprint(decoded[string](bucket["name"]), "~hdd"))
		all = append(all, bucket, shadow)
	}
	dump["buckets"] = encoded(all)
	return encoded(dump)
}
