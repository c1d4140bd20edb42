package rgwtest

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/ceph/go-ceph/rgw/admin"

	"github.com/corvid-operator/corvid/pkg/internal/ceph/rgw"
)

// Topic is one topic, as Ceph 20 keeps it.
type Topic struct {
	Owner      string
	Attributes map[string]string
}

// TopicARN returns that of a topic of this name.
func TopicARN(name string) string { return "arn:aws:sns:zonegroup::" + name }

func (t *Topic) hasSecret() bool {
	return strings.Contains(t.Attributes["push-endpoint"], "@") || t.Attributes["password"] != ""
}

// formOf returns the body of a call to SNS or IAM, and leaves it to be read again.
func formOf(r *http.Request) string {
	if r.Method != http.MethodPost || r.URL.Path != "/" {
		return ""
	}
	// A body that is cut short names no action.
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return string(body)
}

// Changes reports whether a request may change a store. SNS and IAM also post to read.
func Changes(r *http.Request) bool {
	form := formOf(r)
	return r.Method != http.MethodGet && !strings.HasPrefix(form, "Action=Get") && !strings.HasPrefix(form, "Action=List")
}

func refuseAction(status int, code, message string) reply {
	return reply{status: status, body: fmt.Appendf(nil,
		"<ErrorResponse><Error><Code>%s</Code><Message>%s</Message></Error></ErrorResponse>", code, message)}
}

func result(action, content string) reply {
	return reply{body: fmt.Appendf(nil, "<%[1]sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>", action, content)}
}

func (s *State) action(caller *admin.User, r *http.Request) reply {
	// A gateway splits each field at its dots, and drops the empty parts. Ceph 18 leaves + as it is.
	fields := strings.Split(strings.ReplaceAll(formOf(r), "+", "%2B"), "&")
	for i, field := range fields {
		fields[i] = strings.Join(strings.FieldsFunc(field, func(r rune) bool { return r == '.' }), ".")
	}
	form, err := url.ParseQuery(strings.Join(fields, "&"))
	if err != nil {
		return refuse("InvalidRequest")
	}
	action, arn := form.Get("Action"), form.Get("TopicArn")
	if !strings.Contains(action, "Topic") {
		return s.iam(caller, action, form)
	}
	name := form.Get("Name") + arn[strings.LastIndex(arn, ":")+1:]
	const needsTLS = "Topic contains secrets that must be transmitted over a secure transport"
	secure := r.URL.Scheme == "https" || s.Cleartext
	switch topic := s.Topics[name]; {
	case topic != nil && topic.Owner != caller.ID:
		return refuseAction(http.StatusForbidden, "AuthorizationError", "Topic was created by another user.")
	case action == "CreateTopic":
		topic = &Topic{Owner: caller.ID, Attributes: map[string]string{}}
		for i := 1; form.Has(fmt.Sprintf("Attributes.entry.%d.key", i)); i++ {
			topic.Attributes[form.Get(fmt.Sprintf("Attributes.entry.%d.key", i))] = form.Get(fmt.Sprintf("Attributes.entry.%d.value", i))
		}
		if topic.hasSecret() && !secure {
			return refuseAction(http.StatusBadRequest, "InvalidArgument", needsTLS)
		}
		s.Topics[name] = topic
		return result(action, "<TopicArn>"+TopicARN(name)+"</TopicArn>")
	case action == "DeleteTopic":
		delete(s.Topics, name)
		return result(action, "")
	case topic == nil:
		return refuseAction(http.StatusNotFound, "NotFound", "No such TopicArn")
	case action == "SetTopicAttributes":
		s.Topics[name] = &Topic{Owner: topic.Owner, Attributes: maps.Clone(topic.Attributes)}
		s.Topics[name].Attributes[form.Get("AttributeName")] = form.Get("AttributeValue")
		return result(action, "")
	case topic.hasSecret() && !secure:
		return refuseAction(http.StatusForbidden, "AccessDenied", needsTLS)
	default:
		return result(action, topic.shown(name))
	}
}

func (t *Topic) shown(name string) string {
	var arguments []string
	for _, key := range slices.Sorted(maps.Keys(t.Attributes)) {
		if !slices.Contains([]string{"OpaqueData", "push-endpoint", "persistent", "max_retries", "Policy"}, key) {
			arguments = append(arguments, key+"="+t.Attributes[key])
		}
	}
	receiver := answer(struct {
		EndpointAddress, EndpointArgs, MaxRetries string
		Persistent                                bool
	}{t.Attributes["push-endpoint"], strings.Join(arguments, "&"), t.Attributes["max_retries"], t.Attributes["persistent"] == "true"})
	var entries strings.Builder
	for key, value := range map[string]string{
		"EndPoint": string(receiver.body), "TopicArn": TopicARN(name), "OpaqueData": t.Attributes["OpaqueData"],
		"Policy": t.Attributes["Policy"],
	} {
		fmt.Fprintf(&entries, "<entry><key>%s</key><value>%s</value></entry>", key, html.EscapeString(value))
	}
	return "<Attributes>" + entries.String() + "</Attributes>"
}

// Admits reports whether a user may name the topic in a notification.
func (t *Topic) Admits(uid string) bool {
	var policy struct {
		Statement []struct{ Principal struct{ AWS []string } }
	}
	if json.Unmarshal([]byte(t.Attributes["Policy"]), &policy) != nil || t.Owner == uid {
		return true
	}
	named := policy.Statement[0].Principal.AWS
	return slices.Contains(named, "*") || slices.Contains(named, "arn:aws:iam:::user/"+uid)
}

func (s *State) notifications(bucket *Bucket, r *http.Request) reply {
	var list struct {
		XMLName xml.Name           `xml:"NotificationConfiguration"`
		Items   []rgw.Notification `xml:"TopicConfiguration"`
	}
	switch id := r.URL.Query().Get("notification"); r.Method {
	case http.MethodGet:
		list.Items = bucket.Notifications
		body, err := xml.Marshal(list)
		if err != nil {
			return refuse("InternalError")
		}
		return reply{body: body}
	case http.MethodDelete:
		if id == "" {
			bucket.Notifications = nil
		} else if i := slices.IndexFunc(bucket.Notifications, func(n rgw.Notification) bool { return n.ID == id }); i >= 0 {
			bucket.Notifications = slices.Delete(slices.Clone(bucket.Notifications), i, i+1)
		}
		return reply{}
	}
	if xml.NewDecoder(r.Body).Decode(&list) != nil {
		return refuse("MalformedXML")
	}
	for _, n := range list.Items {
		switch topic := s.Topics[strings.TrimPrefix(n.TopicARN, TopicARN(""))]; {
		case slices.ContainsFunc(n.Events, func(event string) bool { return strings.HasPrefix(event, "s3:ObjectRestore") }):
			return refuse("InvalidArgument")
		case topic == nil:
			return refuse("NoSuchKey")
		case !topic.Admits(bucket.Owner):
			return refuse("AccessDenied")
		}
		bucket.Notifications = append(slices.DeleteFunc(slices.Clone(bucket.Notifications), func(old rgw.Notification) bool {
			return old.ID == n.ID && old.TopicARN == n.TopicARN
		}), n)
	}
	return reply{}
}
