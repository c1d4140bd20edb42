package validation

import (
	"fmt"
	"net/url"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"

	cephv1 "github.com/corvid-operator/corvid/pkg/apis/ceph/v1"
)

// PublishersAnnotation on a CephBucketTopic lists, with commas between, further users and accounts that may send events to it.
const PublishersAnnotation = "corvid/publishers"

var (
	// receiverURI is what a gateway takes: scheme, user, password, host with port, and path.
	receiverURI  = lazyRegexp(`^([a-z]+)://(?:([^:@/\s]+):([^@\s]+)@)?([A-Za-z0-9.-]+(?::[0-9]+)?)(/[!-~]*)?$`)
	exchangeName = lazyRegexp(`^[\w.:/@-]+$`)
	publisher    = lazyRegexp(`^(\*|(\w+\$)?[\w.@+=-]+)$`)
)

// Receiver is a topic's URI in its parts, which are as they were written.
type Receiver struct{ Scheme, User, Password, Host, Path string }

// ParseReceiver splits a URI as a gateway does.
func ParseReceiver(uri string) (receiver Receiver, ok bool) {
	parts := receiverURI().FindStringSubmatch(uri)
	if parts == nil {
		return receiver, false
	}
	if _, port, has := strings.Cut(parts[4], ":"); has {
		if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
			return receiver, false
		}
	}
	return Receiver{Scheme: parts[1], User: parts[2], Password: parts[3], Host: parts[4], Path: parts[5]}, true
}

// TopicPublishers returns those of the topic's annotation.
func TopicPublishers(topic *cephv1.CephBucketTopic) []string {
	return strings.Fields(strings.ReplaceAll(topic.Annotations[PublishersAnnotation], ",", " "))
}

// BucketTopic checks a CephBucketTopic. No finding quotes the URI, which may hold a password.
func BucketTopic(topic *cephv1.CephBucketTopic) Findings {
	var fs Findings
	spec, endpoint := topic.Spec, topic.Spec.Endpoint
	if strings.Contains(topic.Name, ".") {
		fs.warn("metadata.name", "Ceph 19 and later take no dot in a topic's name", "use dashes")
	}
	if spec.ObjectStoreName == "" || spec.ObjectStoreNamespace == "" {
		fs.refuse("spec.objectStoreName", "no store is named", "set objectStoreName and objectStoreNamespace")
	}
	fs.objectName("spec.objectStoreName", spec.ObjectStoreName)
	fs.objectName("spec.objectStoreNamespace", spec.ObjectStoreNamespace)
	fs.plainText("spec.opaqueData", spec.OpaqueData)
	for _, name := range TopicPublishers(topic) {
		if !publisher().MatchString(name) {
			fs.refuse("metadata.annotations."+PublishersAnnotation, fmt.Sprintf("%q is no user's or account's id", name),
				`list ids with commas between, or write "*"`)
		}
	}
	given := slices.DeleteFunc([]bool{endpoint.HTTP != nil, endpoint.AMQP != nil, endpoint.Kafka != nil},
		func(set bool) bool { return !set })
	switch {
	case len(given) != 1:
		fs.refuse("spec.endpoint", fmt.Sprintf("it has %d receivers", len(given)), "set exactly one of http, amqp and kafka")
	case endpoint.HTTP != nil:
		fs.receiver("spec.endpoint.http", endpoint.HTTP.URI, "http", "https")
	case endpoint.AMQP != nil:
		fs.amqp("spec.endpoint.amqp", endpoint.AMQP)
	default:
		fs.kafka("spec.endpoint.kafka", endpoint.Kafka)
	}
	return fs
}

func (fs *Findings) receiver(at, uri string, schemes ...string) Receiver {
	receiver, ok := ParseReceiver(uri)
	if !ok || !slices.Contains(schemes, receiver.Scheme) {
		fs.refuse(at+".uri", "the gateway would not take it", fmt.Sprintf(
			"write %s://[user:password@]host[:port][/path], where the host is a name or an IPv4 address", strings.Join(schemes, ":// or ")))
	}
	return receiver
}

func (fs *Findings) amqp(at string, spec *cephv1.AMQPEndpointSpec) {
	receiver := fs.receiver(at, spec.URI, "amqp", "amqps")
	fs.login(at, receiver, spec.UserSecretRef, spec.PasswordSecretRef)
	if _, err := url.PathUnescape(receiver.User + receiver.Password + receiver.Path); err != nil {
		fs.refuse(at+".uri", "it has a % that starts no escape", "write it as %25")
	}
	if len(spec.Exchange) > 255 || !exchangeName().MatchString(spec.Exchange) {
		fs.refuse(at+".exchange", fmt.Sprintf("%q is not the name of an exchange", spec.Exchange), "use letters, digits and -_.:/@")
	}
}

func (fs *Findings) kafka(at string, spec *cephv1.KafkaEndpointSpec) {
	receiver := fs.receiver(at, spec.URI, "kafka")
	fs.login(at, receiver, spec.UserSecretRef, spec.PasswordSecretRef)
	if (receiver.User != "" || spec.UserSecretRef != nil) && !spec.UseSSL {
		fs.warn(at+".useSSL", "the gateway sends no password to a broker without TLS, so no event would arrive",
			"set it, unless the gateway has rgw_allow_notification_secrets_in_cleartext")
	}
}

func (fs *Findings) login(at string, receiver Receiver, user, password *corev1.SecretKeySelector) {
	if user != nil {
		fs.secretKeyRef(at+".userSecretRef", *user)
	}
	if password != nil {
		fs.secretKeyRef(at+".passwordSecretRef", *password)
	}
	if (user == nil) != (password == nil) && receiver.User == "" {
		fs.refuse(at, "it has only half of a login", "set both userSecretRef and passwordSecretRef")
	}
	if receiver.Password != "" && password == nil {
		fs.warn(at+".uri", "whoever may read the resource sees the password in it", "use userSecretRef and passwordSecretRef")
	}
}

// plainText refuses what XML cannot carry there and back.
func (fs *Findings) plainText(at, text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		fs.refuse(at, "it has a control character", "remove that")
	}
}

// MetadataRuleName returns the name under which a gateway looks for a piece of metadata.
func MetadataRuleName(name string) string {
	return "x-amz-meta-" + strings.TrimPrefix(strings.ToLower(name), "x-amz-meta-")
}

// BucketNotification checks a CephBucketNotification.
func BucketNotification(notification *cephv1.CephBucketNotification) Findings {
	var fs Findings
	spec := notification.Spec
	if len(k8svalidation.IsQualifiedName(cephv1.NotificationLabelPrefix+notification.Name)) > 0 && notification.Name != "" {
		fs.refuse("metadata.name", "no claim could have a label for so long a name",
			fmt.Sprintf("use at most %d characters", k8svalidation.DNS1123LabelMaxLength-len(cephv1.NotificationLabelPrefix)))
	}
	if spec.Topic == "" {
		fs.refuse("spec.topic", "no topic is named", "name a CephBucketTopic of this namespace")
	}
	fs.objectName("spec.topic", spec.Topic)
	keys, metadata, tags := nameSet{}, nameSet{}, nameSet{}
	for i, rule := range spec.Filter.KeyFilters {
		at := indexed("spec.filter.keyFilters", i)
		fs.uniqueName(at+".name", rule.Name, keys)
		fs.plainText(at+".value", rule.Value)
		if rule.Name == "regex" {
			fs.gatewayRegex(at+".value", rule.Value)
		}
	}
	for i, rule := range spec.Filter.MetadataFilters {
		fs.uniqueName(indexed("spec.filter.metadataFilters", i)+".name", MetadataRuleName(rule.Name), metadata)
		fs.plainText(indexed("spec.filter.metadataFilters", i), rule.Name+rule.Value)
	}
	for i, rule := range spec.Filter.TagFilters {
		fs.uniqueName(indexed("spec.filter.tagFilters", i)+".name", rule.Name, tags)
		fs.plainText(indexed("spec.filter.tagFilters", i), rule.Name+rule.Value)
	}
	return fs
}

// The grammar of what both Go and C++'s ECMAScript read.
const (
	reEscaped = `\\[!-/:-@\[-` + "`" + `{-~]`
	reInClass = `(?:[ -,.-Z_-~]|` + reEscaped + `)`
	reClass   = `\[\^?-?(?:\\[dDwWsS]|\[:(?:alnum|alpha|digit|lower|upper|punct|space|xdigit):\]|` +
		reInClass + `(?:-` + reInClass + `-?)?)+-?\]`
	reRepeat    = `(?:(?:[*+?]|\{\d+(?:,\d*)?\})\??)?`
	reTerm      = `(?:(?:[^\\\[\](){}*+?|^$]|\\[dDwWsS]|` + reEscaped + `|` + reClass + `)` + reRepeat + `|[|^$]|\\[bB])`
	reLookahead = `\(\?[=!]` + reTerm + `*\)`
	// mostRegexStates is well below the 100,000 at which C++ gives up.
	mostRegexStates = 5000
)

var (
	portableRegex = lazyRegexp(`^(?:` + reTerm + `|\((?:\?:)?|\)` + reRepeat + `|` + reLookahead + `)*$`)
	// Go has no lookaheads.
	plainGroups = strings.NewReplacer("(?=", "(=", "(?!", "(!")
)

// gatewayRegex is strict, since a gateway stores any pattern, and compiles it only when an object is written.
func (fs *Findings) gatewayRegex(at, pattern string) {
	const fix = `use only ., [a-z], \d, \w, \s, \b, groups, lookaheads, |, ^, $, *, +, ? and {n,m}, and put \ before punctuation`
	parsed, err := syntax.Parse(plainGroups.Replace(pattern), syntax.Perl)
	if err != nil {
		fs.refuse(at, "not a regular expression: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "), fix)
	} else if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst)+len(pattern) > mostRegexStates {
		fs.refuse(at, "the expression is too large for the gateway", "use smaller counts in {n,m}")
	} else if !portableRegex().MatchString(pattern) {
		fs.refuse(at, "the gateway may fail on this expression at each write", fix)
	}
}
