package inspect

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestK21SignaturesAreStruckOut(t *testing.T) {
	for _, line := range []string{
		"GET /b/o?AWSAccessKeyId=id&Expires=1&Signature=%s HTTP/1.1",
		"GET /b/o?X-Amz-Signature=%s&X-Amz-Expires=60 HTTP/1.1",
		"GET /swift/v1/c/o?temp_url_sig=%s&temp_url_expires=1 HTTP/1.1",
		"GET /login?next=o%%3FSignature%%3D%s HTTP/1.1",
		"Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature=%s HTTP/1.1",
		"HTTP_AUTHORIZATION=AWS id:%s HTTP/1.1",
		"Authorization: Bearer %s HTTP/1.1",
		"X-Auth-Token: %s HTTP/1.1",
	} {
		got := newRedactor().clean(fmt.Sprintf(line, "vjbyPx%2Bdz/SoKy+0Wg="))
		if strings.Contains(got, "SoKy") || !strings.HasSuffix(got, " HTTP/1.1") {
			t.Errorf("got %s", got)
		}
	}
}

func TestALearntSecretIsStruckOutHoweverItIsQuoted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[!-~]{4,10}Z[0-9]{4}[!-~]{0,10}`).Draw(t, "secret")
		asJSON, err := json.Marshal(secret)
		if err != nil {
			t.Fatal(err)
		}
		r, encode := newRedactor(), base64.StdEncoding.EncodeToString
		r.learn(secret + "\n")
		r.learn(secret[:4])
		forms := []string{secret, fmt.Sprintf("%q", secret), string(asJSON), encode([]byte(secret)), encode([]byte(secret + "\n"))}
		if i := slices.IndexFunc(forms, func(form string) bool { return strings.Trim(r.clean(form), `"=`) != removed }); i >= 0 {
			t.Fatalf("%s became %s", forms[i], r.clean(forms[i]))
		}
	})
}
