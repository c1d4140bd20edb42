package notify

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
	"github.com/corvid-operator/corvid/pkg/apis/validation"
	"github.com/corvid-operator/corvid/pkg/internal/pass"
	"github.com/corvid-operator/corvid/pkg/internal/storage"
	"github.com/corvid-operator/corvid/pkg/internal/storage/objectstore"
)

const (
	probeTimeout = 3 * time.Second
	// loginRelease is the first in which the gateway is known to take a Kafka login apart from the URI, which it logs.
	loginRelease = 20
)

var defaultPorts = map[string]string{"http": "80", "https": "443", "amqp": "5672", "amqps": "5671", "kafka": "9092"}

// receiver is where a topic sends. Only its Scheme and Host are fit for status.
type receiver struct {
	validation.Receiver
	// user is set if there is a login, in the URI or in attributes.
	user                 string
	attributes           map[string]string
	userRef, passwordRef *corev1.SecretKeySelector
	secrets              []cephv1.SecretVersion
}

// receiverOf returns what the spec alone says.
func receiverOf(obj *cephv1.CephBucketTopic) (r receiver) {
	var uri string
	switch e := obj.Spec.Endpoint; {
	case e.HTTP != nil:
		uri, r.attributes = e.HTTP.URI, map[string]string{
			"verify-ssl": strconv.FormatBool(!e.HTTP.DisableVerifySSL), "cloudevents": strconv.FormatBool(e.HTTP.SendCloudEvents),
		}
	case e.AMQP != nil:
		r.userRef, r.passwordRef = e.AMQP.UserSecretRef, e.AMQP.PasswordSecretRef
		uri, r.attributes = e.AMQP.URI, map[string]string{
			"verify-ssl": strconv.FormatBool(!e.AMQP.DisableVerifySSL), "amqp-exchange": e.AMQP.Exchange,
			"amqp-ack-level": cmp.Or(strings.Replace(e.AMQP.AckLevel, "routeable", "routable", 1), "broker"),
		}
	case e.Kafka != nil:
		r.userRef, r.passwordRef = e.Kafka.UserSecretRef, e.Kafka.PasswordSecretRef
		uri, r.attributes = e.Kafka.URI, map[string]string{
			"verify-ssl": strconv.FormatBool(!e.Kafka.DisableVerifySSL), "use-ssl": strconv.FormatBool(e.Kafka.UseSSL),
			"kafka-ack-level": cmp.Or(e.Kafka.AckLevel, "broker"), "mechanism": cmp.Or(e.Kafka.Mechanism, "PLAIN"),
		}
	}
	r.Receiver, _ = validation.ParseReceiver(uri)
	return r
}

func (r receiver) uri() string {
	if r.User == "" {
		return r.Scheme + "://" + r.Host + r.Path
	}
	return r.Scheme + "://" + r.User + ":" + r.Password + "@" + r.Host + r.Path
}

// escape leaves nothing that a gateway could take for part of a URI, or of its list of attributes.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// receiver adds the login from the topic's Secrets.
func (t *topic) receiver(ctx context.Context) (receiver, pass.Report, error) {
	r := receiverOf(t.obj)
	isKafka := r.Scheme == "kafka"
	for _, half := range []struct {
		ref  *corev1.SecretKeySelector
		into *string
	}{{r.userRef, &r.User}, {r.passwordRef, &r.Password}} {
		if half.ref == nil {
			continue
		}
		value, report, err := t.readSecret(ctx, half.ref, &r)
		switch {
		case err != nil || !report.IsDone():
			return r, report, err
		case value != "" && isKafka:
			*half.into = value
		case value != "":
			*half.into = escape(value)
		}
	}
	// A gateway that is given half of a login stops.
	if r.user = r.User; (r.User == "") != (r.Password == "") {
		return r, pass.Blocked(objectstore.ReasonSecretMissing, "the Secrets give only half of a login; add the user or the password"), nil
	}
	if isKafka && r.user != "" && !t.store.Spec.IsExternal() && t.Image.Version.Major >= loginRelease {
		r.attributes["user-name"], r.attributes["password"], r.User, r.Password = escape(r.User), escape(r.Password), "", ""
	}
	if parsed, _ := validation.ParseReceiver(r.uri()); parsed != r.Receiver {
		return r, pass.Blocked(storage.ReasonInvalidSpec,
			"this gateway takes no Kafka login with a space or @, or with : or / in the user; "+
				"change it, or use Ceph %d", loginRelease), nil
	}
	return r, pass.Done(""), nil
}

// readSecret returns "" for an optional key that is missing.
func (t *topic) readSecret(ctx context.Context, ref *corev1.SecretKeySelector, r *receiver) (string, pass.Report, error) {
	secret, found, err := t.Kube.Secrets.Get(ctx, t.obj.Namespace, ref.Name)
	if !found || len(secret.Data[ref.Key]) == 0 {
		if ref.Optional != nil && *ref.Optional {
			return "", pass.Done(""), err
		}
		return "", pass.Blocked(objectstore.ReasonSecretMissing,
			"there is no Secret %s with the key %s; create it, or correct spec.endpoint",
			ref.Name, ref.Key), err
	}
	value := string(secret.Data[ref.Key])
	if !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl) {
		return "", pass.Blocked(storage.ReasonInvalidSpec, "the key %s of Secret %s has a line break or is not text; correct it",
			ref.Key, ref.Name), nil
	}
	version := cephv1.SecretVersion{
		Namespace: secret.Namespace, Name: secret.Name, UID: secret.UID, ResourceVersion: secret.ResourceVersion,
	}
	if !slices.Contains(r.secrets, version) {
		r.secrets = append(r.secrets, version)
	}
	return value, pass.Done(""), nil
}

// dialer is the network, or a Transport that stands in for it.
type dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

var errLocalAddress = errors.New("the address means something else to a gateway")

// refuseLocal keeps a topic's author from having the operator try its own pod, or its node's link.
func refuseLocal(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil || !target.Addr().Unmap().IsGlobalUnicast() {
		return errLocalAddress
	}
	return nil
}

// address returns the receiver's as the operator must dial it. A gateway finds a bare name in its own namespace.
func (r receiver) address(storeNamespace string) string {
	host, port, _ := strings.Cut(r.Host, ":")
	if !strings.Contains(host, ".") && host != "localhost" {
		host += "." + storeNamespace + ".svc"
	}
	return net.JoinHostPort(host, cmp.Or(port, defaultPorts[r.Scheme]))
}

// probe connects and sends nothing. It only warns, since a gateway may reach what the operator cannot.
func (t *topic) probe(ctx context.Context, to receiver) pass.Report {
	report, address := pass.Done("topic %s sends to %s://%s", t.obj.Name, to.Scheme, to.Host), to.address(t.store.Namespace)
	var network dialer = &net.Dialer{Timeout: probeTimeout, Control: refuseLocal}
	if t.Transport != nil {
		if network, _ = t.Transport.(dialer); network == nil {
			return report
		}
	}
	connection, err := network.DialContext(ctx, "tcp", address)
	if err == nil {
		// Nothing was written, so nothing can be lost.
		_ = connection.Close()
	}
	if err == nil || errors.Is(err, errLocalAddress) {
		return report
	}
	loss := "events are lost"
	if t.obj.Spec.Persistent {
		loss = "events are queued, and writes fail once the queue is full"
	}
	return pass.Done("%s, which does not answer the operator", report.Message).Warn(ReasonSilent,
		"%s does not answer the operator; if it does not answer the gateways either, %s; start it, or correct the URI", address, loss)
}
