package rgwtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/ceph/go-ceph/rgw/admin"
)

// reply is a body, or the code of a refusal.
type reply struct {
	body    []byte
	refusal string
	// status is set for a refusal that is in the body already.
	status int
}

func refuse(code string) reply { return reply{refusal: code} }

func answer[T any](value T) reply {
	body, err := json.Marshal(value)
	if err != nil {
		return refuse("InternalError")
	}
	return reply{body: body}
}

// ServeHTTP answers the admin API and S3.
func (s *Store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), "Credential=")
	access, _, _ := strings.Cut(credential, "/")
	area, isAdmin := strings.CutPrefix(r.URL.Path, "/admin/")
	var result reply
	s.With(func(state *State) {
		state.Log = append(state.Log, r.Method+" "+r.URL.RequestURI())
		switch caller := state.UserWithKey(access); {
		case caller == nil:
			result = refuse("InvalidAccessKeyId")
		case formOf(r) != "":
			result = state.action(caller, r)
		case !isAdmin:
			result = state.s3(caller, r)
		case !state.System[caller.ID] && !mayAdminister(caller, area, r.Method):
			result = refuse("AccessDenied")
		case area == "metadata/user":
			result = state.userMetadata(r)
		case area == "account":
			result = state.adminAccount(r.Method, r.URL.Query())
		case area == "user":
			result = state.adminUser(r.Method, r.URL.Query())
		default:
			result = state.adminBucket(r.Method, r.URL.Query())
		}
	})
	if result.status != 0 {
		w.WriteHeader(result.status)
	} else if result.refusal == "MethodNotAllowed" {
		// It does not come from the S3 API, and has no S3 code.
		w.WriteHeader(http.StatusMethodNotAllowed)
	} else if result.refusal != "" {
		w.WriteHeader(http.StatusBadRequest)
		result.body = fmt.Appendf(nil, "<Error><Code>%s</Code></Error>", result.refusal)
		if isAdmin {
			result.body = fmt.Appendf(nil, `{"Code":%q,"RequestId":"tx1","HostId":"h"}`, result.refusal)
		}
	}
	// A client that has gone needs no reply.
	_, _ = w.Write(result.body)
}

func mayAdminister(caller *admin.User, area, method string) bool {
	area = map[string]string{"user": "users", "bucket": "buckets", "metadata/user": "metadata", "account": "accounts"}[area]
	return slices.ContainsFunc(caller.Caps, func(c admin.UserCapSpec) bool {
		return c.Type == area && (c.Perm == "*" || c.Perm == "read" && method == http.MethodGet)
	})
}

func (s *State) userMetadata(r *http.Request) reply {
	uid := r.URL.Query().Get("key")
	if uid == "" {
		return answer(slices.Collect(maps.Keys(s.Users)))
	}
	if r.Method == http.MethodGet && s.Users[uid] == nil {
		return refuse("NoSuchKey")
	}
	if r.Method == http.MethodGet {
		return answer(userEntry{s.Users[uid]})
	}
	var entry userEntry
	if json.NewDecoder(r.Body).Decode(&entry) != nil || entry.Data == nil {
		return refuse("InvalidArgument")
	}
	for _, key := range entry.Data.Keys {
		// A gateway has one name for EEXIST.
		if other := s.UserWithKey(key.AccessKey); other != nil && other.ID != uid {
			return refuse("BucketAlreadyExists")
		}
	}
	s.Users[uid] = entry.Data
	return reply{}
}

// opMask spells a mask as a gateway shows it. Words that it does not know grant nothing.
func opMask(given string) string {
	granted := slices.DeleteFunc([]string{"read", "write", "delete"}, func(op string) bool { return !strings.Contains(given, op) })
	return cmp.Or(strings.Join(granted, ", "), "<none>")
}

func number(query url.Values, name string) *int64 {
	n, err := strconv.ParseInt(query.Get(name), 10, 64)
	if err != nil {
		return nil
	}
	return &n
}

func quota(query url.Values) admin.QuotaSpec {
	return admin.QuotaSpec{
		Enabled: new(query.Get("enabled") == "true"), MaxSize: number(query, "max-size"), MaxObjects: number(query, "max-objects"),
	}
}

func (s *State) adminUser(method string, query url.Values) reply {
	user := s.Users[query.Get("uid")]
	switch {
	case method == http.MethodPut && query.Has("display-name") &&
		(user != nil || s.member(query.Get("account-id"), query.Get("display-name")) != nil):
		return refuse("UserAlreadyExists")
	case method == http.MethodPut && query.Has("display-name"):
		if user = s.AddUser(query.Get("uid")); query.Get("generate-key") == "false" {
			user.Keys = nil
		}
		if user.AccountID = query.Get("account-id"); query.Get("account-root") == "true" {
			user.Type = "root"
		}
	case user == nil:
		return refuse("NoSuchUser")
	case query.Has("key"):
		return s.editKeys(user, method, query)
	case query.Has("caps"):
		editCaps(user, method == http.MethodPut, query.Get("user-caps"))
		return answer(user.Caps)
	case query.Has("quota"):
		user.UserQuota = quota(query)
	case method == http.MethodDelete && len(s.bucketsOf(user.ID)) > 0:
		return refuse("BucketAlreadyExists")
	case method == http.MethodDelete:
		delete(s.Users, user.ID)
	}
	user.DisplayName, user.OpMask = cmp.Or(query.Get("display-name"), user.DisplayName), opMask(cmp.Or(query.Get("op-mask"), user.OpMask))
	if n := number(query, "max-buckets"); n != nil {
		user.MaxBuckets = new(int(*n))
	}
	return answer(flaggedUser{*user, s.System[user.ID]})
}

func (s *State) editKeys(user *admin.User, method string, query url.Values) reply {
	key := admin.UserKeySpec{User: user.ID, AccessKey: query.Get("access-key"), SecretKey: query.Get("secret-key")}
	if other := s.UserWithKey(key.AccessKey); other != nil && other != user {
		return refuse("KeyExists")
	}
	user.Keys = slices.DeleteFunc(user.Keys, func(old admin.UserKeySpec) bool { return old.AccessKey == key.AccessKey })
	if key.AccessKey == "" {
		key = newKey(user.ID)
	}
	if method == http.MethodPut {
		user.Keys = append(user.Keys, key)
	}
	return answer(user.Keys)
}

func editCaps(user *admin.User, add bool, caps string) {
	for entry := range strings.SplitSeq(caps, ";") {
		area, permission, _ := strings.Cut(entry, "=")
		user.Caps = slices.DeleteFunc(user.Caps, func(c admin.UserCapSpec) bool { return c.Type == area })
		if add {
			user.Caps = append(user.Caps, admin.UserCapSpec{Type: area, Perm: permission})
		}
	}
}

func (s *State) adminBucket(method string, query url.Values) reply {
	name := query.Get("bucket")
	switch bucket := s.Buckets[name]; {
	case name == "":
		return answer(s.bucketsOf(s.ownerFor(query.Get("uid"))))
	case bucket == nil:
		return refuse("NoSuchBucket")
	case method == http.MethodDelete:
		delete(s.Buckets, name)
	case query.Has("quota"):
		bucket.Quota = quota(query)
	default:
		info := admin.Bucket{Bucket: name, Owner: bucket.Owner, Marker: bucket.Marker, BucketQuota: bucket.Quota}
		info.Usage.RgwMain = admin.RgwUsage{NumObjects: &bucket.Objects, Size: &bucket.Bytes}
		return answer(info)
	}
	return reply{}
}

func (s *State) s3(caller *admin.User, r *http.Request) reply {
	name, document := strings.TrimPrefix(r.URL.Path, "/"), strings.TrimSuffix(r.URL.RawQuery, "=")
	switch bucket := s.Buckets[name]; {
	case slices.Contains([]string{"admin", "auth", "swift"}, name):
		return refuse("MethodNotAllowed")
	case strings.Contains(name, "..") || net.ParseIP(name) != nil:
		return refuse("InvalidBucketName")
	case r.Method == http.MethodPut && !strings.Contains(caller.OpMask, "write"):
		return refuse("AccessDenied")
	case document == "" && bucket == nil && *caller.MaxBuckets != 0 && len(s.bucketsOf(caller.ID)) >= *caller.MaxBuckets:
		return refuse("TooManyBuckets")
	case document == "" && bucket == nil:
		s.AddBucket(name, caller.ID)
	case bucket == nil:
		return refuse("NoSuchBucket")
	case bucket.Owner != caller.ID && document == "":
		return refuse("BucketAlreadyExists")
	case bucket.Owner != caller.ID:
		return refuse("AccessDenied")
	case r.URL.Query().Has("notification"):
		return s.notifications(bucket, r)
	case document != "":
		return bucket.document(document, r)
	}
	return reply{}
}

func (b *Bucket) document(kind string, r *http.Request) reply {
	switch {
	case r.Method == http.MethodDelete:
		delete(b.Documents, kind)
	case r.Method == http.MethodPut && kind == "lifecycle" && r.Header.Get("Content-MD5") == "":
		return refuse("InvalidRequest")
	case r.Method == http.MethodPut:
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return refuse("IncompleteBody")
		}
		b.Documents[kind] = string(body)
	case b.Documents[kind] == "":
		return refuse(map[string]string{"policy": "NoSuchBucketPolicy", "lifecycle": "NoSuchLifecycleConfiguration"}[kind])
	}
	return reply{body: []byte(b.Documents[kind])}
}
