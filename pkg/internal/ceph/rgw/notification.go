package rgw

import (
	"context"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/corvid-operator/corvid/pkg/internal/sliceutil"
)

// Notification sends some of a bucket's events to a topic. The SDK's own type lacks Ceph's filters for metadata and tags.
type Notification struct {
	ID       string       `xml:"Id"`
	TopicARN string       `xml:"Topic"`
	Events   []string     `xml:"Event"`
	Key      []FilterRule `xml:"Filter>S3Key>FilterRule"`
	Metadata []FilterRule `xml:"Filter>S3Metadata>FilterRule"`
	Tags     []FilterRule `xml:"Filter>S3Tags>FilterRule"`
}

// FilterRule is one thing that an object must have.
type FilterRule struct{ Name, Value string }

type notificationList struct {
	XMLName xml.Name       `xml:"NotificationConfiguration"`
	Items   []Notification `xml:"TopicConfiguration"`
}

// Equal reports whether two notifications send the same. The gateway sorts rules, and spells one event in its own way.
func (n Notification) Equal(other Notification) bool { return slices.Equal(n.terms(), other.terms()) }

func (n Notification) terms() []string {
	terms := []string{"id " + n.ID, "topic " + n.TopicARN}
	for _, event := range n.Events {
		terms = append(terms, "event "+strings.ToLower(strings.ReplaceAll(event, "AbortMPU", "AbortMultipartUpload")))
	}
	for kind, rules := range [][]FilterRule{n.Key, n.Metadata, n.Tags} {
		for _, rule := range rules {
			terms = append(terms, fmt.Sprintf("rule %d %q %q", kind, rule.Name, rule.Value))
		}
	}
	return sliceutil.Union(terms)
}

// signedBy returns a client that acts as the key's user.
func (g *Gateway) signedBy(key Key) *Gateway {
	return &Gateway{endpoint: g.endpoint, key: key, client: g.client}
}

func notificationsOf(bucket string) string { return "/" + url.PathEscape(bucket) + "?notification=" }

// Notifications lists those of a bucket. An id comes more than once if it has been put with several topics.
func (g *Gateway) Notifications(ctx context.Context, key Key, bucket string) ([]Notification, error) {
	call := "list the notifications of bucket " + bucket
	reply, err := g.signedBy(key).send(ctx, call, http.MethodGet, notificationsOf(bucket), nil)
	if err != nil {
		return nil, unless("NoSuchKey", err)
	}
	var list notificationList
	if err := xml.Unmarshal(reply, &list); err != nil {
		return nil, fmt.Errorf("%s: %w", call, err)
	}
	return list.Items, nil
}

// PutNotification adds a notification, or replaces that of the same id and topic. Unlike S3, a gateway keeps the bucket's others.
func (g *Gateway) PutNotification(ctx context.Context, key Key, bucket string, n Notification) error {
	body, err := xml.Marshal(notificationList{Items: []Notification{n}})
	if err == nil {
		_, err = g.signedBy(key).send(ctx, "put a notification on bucket "+bucket, http.MethodPut, notificationsOf(bucket), body)
	}
	return err
}

// RemoveNotification removes one notification that has this id.
func (g *Gateway) RemoveNotification(ctx context.Context, key Key, bucket, id string) error {
	call := "remove a notification of bucket " + bucket
	if id == "" {
		return fmt.Errorf("%s: with no id, all would go", call)
	}
	_, err := g.signedBy(key).send(ctx, call, http.MethodDelete, notificationsOf(bucket)+url.QueryEscape(id), nil)
	return err
}
