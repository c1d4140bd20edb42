package image

import (
	"strings"
	"testing"

	"github.com/corvid-operator/corvid/pkg/internal/ceph"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
)

func TestDecide(t *testing.T) {
	for _, tc := range []struct {
		image, running string
		key            ceph.KeyType
		anyRelease     bool
		refusal        string
		warning        pass.Reason
	}{
		{image: "20.2.4"},
		{image: "20.2.4", running: "18.2.7"},
		{image: "21.2.0", refusal: "allowUnsupported"},
		{image: "21.2.0", running: "20.2.4", anyRelease: true, warning: ReasonUnsupportedVersion},
		{image: "21.2.0", running: "18.2.7 20.2.4", anyRelease: true, refusal: "upgrade to 20 first"},
		{image: "19.2.6", running: "19.2.6 20.2.4", refusal: "cannot go back"},
		{image: "20.2.1", running: "20.2.4", warning: ReasonImageRollback},
		{image: "20.2.1", running: "20.2.4", key: ceph.AES256K, refusal: "aes256k"},
		{image: "20.2.1", running: "19.2.6", key: ceph.AES256K, refusal: "aes256k"},
	} {
		parse := func(text string) ceph.Version {
			version, err := ceph.ParseVersion(text)
			if err != nil {
				t.Fatal(err)
			}
			return version
		}
		in := InUse{KeyTypes: []ceph.KeyType{ceph.AES}}
		for text := range strings.FieldsSeq(tc.running) {
			in.Versions = append(in.Versions, parse(text))
		}
		if tc.key != "" {
			in.KeyTypes = append(in.KeyTypes, tc.key)
		}
		got := Decide(pass.Image{Name: "ceph", Version: parse(tc.image)}, in, tc.anyRelease)
		var warning pass.Reason
		if len(got.Warnings) > 0 {
			warning = got.Warnings[0].Reason
		}
		if got.IsDone() != (tc.refusal == "") || !strings.Contains(got.Message, tc.refusal) || warning != tc.warning {
			t.Errorf("%+v: got %+v", tc, got)
		}
	}
}
