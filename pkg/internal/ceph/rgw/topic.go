package rgw

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

const (
	// attributeNamespace marks a topic as that of one namespace's resource. A gateway keeps attributes that it does not know.
	attributeNamespace = "corvid-namespace"
	// attributeZone says at which of a realm's sites that resource is, since they all have the same topics.
	attributeZone = "corvid-zone"
	// Anybody, as a publisher, is every user of the store.
	Anybody = "*"
)

// byHand are the attributes that no resource has a field for. They stay as an admin has set them.
var byHand = []string{"ca-location", "http-ack-level", "ssl-certificate-location", "ssl-key-location", "ssl-key-password"}

var accountID = regexp.MustCompile(`^RGW\d{17}$`)

// TopicSpec is what a topic is to be. It may hold a password, so it is not for printing.
type TopicSpec struct {
	Name, Namespace, URI, OpaqueData string
	Persistent                       bool
	// Zone is set for a store that shares its topics with other sites.
	Zone string
	// Attributes are those of the receiver's protocol.
	Attributes map[string]string
	// Publishers are the users and accounts that may name the topic in a notification. Ceph 18 lets anybody.
	Publishers []string
}

// Topic is what the gateway says of a topic. It may hold a password, so it is not for printing.
type Topic struct {
	// ARN is empty if there is no such topic.
	ARN, URI           string
	opaqueData, policy string
	persistent         bool
	// arguments are name=value&name=value, with nothing escaped.
	arguments string
	retries   map[string]string
}

// Namespace returns that of the resource for which corvid made the topic, or "".
func (t Topic) Namespace() string { return t.argument(attributeNamespace) }

// IsElsewhere reports whether the topic was made for a resource in another zone than this.
func (t Topic) IsElsewhere(zone string) bool { return cmp.Or(t.argument(attributeZone), zone) != zone }

func (t Topic) argument(name string) string {
	_, rest, _ := strings.Cut("&"+t.arguments, "&"+name+"=")
	value, _, _ := strings.Cut(rest, "&")
	return value
}

// Admits reports whether the topic's policy, if it has one, names the user.
func (t Topic) Admits(uid string) bool {
	var have topicPolicy
	if json.Unmarshal([]byte(t.policy), &have) != nil || len(have.Statement) == 0 {
		return true
	}
	named := have.Statement[0].Principal.AWS
	return slices.Contains(named, Anybody) || slices.Contains(named, principal(uid))
}

type topicPolicy struct {
	Version   string
	Statement []publishGrant
}

type publishGrant struct {
	Effect, Action, Resource string
	Principal                struct{ AWS []string }
}

func principal(publisher string) string {
	switch tenant, uid, inTenant := strings.Cut(publisher, "$"); {
	case publisher == Anybody:
		return Anybody
	case accountID.MatchString(publisher):
		return "arn:aws:iam::" + publisher + ":root"
	case inTenant:
		return "arn:aws:iam::" + tenant + ":user/" + uid
	}
	return "arn:aws:iam:::user/" + publisher
}

func (s TopicSpec) policy() (string, error) {
	grant := publishGrant{Effect: "Allow", Action: "sns:Publish", Resource: "*"}
	for _, publisher := range s.Publishers {
		grant.Principal.AWS = append(grant.Principal.AWS, principal(publisher))
	}
	document, err := json.Marshal(topicPolicy{Version: "2012-10-17", Statement: []publishGrant{grant}})
	return string(document), err
}

func (g *Gateway) sns() *sns.Client {
	return sns.New(sns.Options{
		BaseEndpoint: &g.endpoint, Region: region, HTTPClient: sdkClient{g.client}, Retryer: aws.NopRetryer{},
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) { return credentials(g.key), nil }),
	})
}

// cleanSNS goes by the status, since each release has other codes, and Ceph 18 sends them in a form that the SDK does not read.
func cleanSNS(call string, err error) error {
	cleaned := cleanS3(call, err)
	if refusal, refused := errors.AsType[*Error](cleaned); refused {
		if failed, is := errors.AsType[*smithyhttp.ResponseError](err); is && !IsBadKey(refusal) {
			refusal.Code = cmp.Or(map[int]string{
				http.StatusBadRequest: "InvalidArgument", http.StatusForbidden: "AccessDenied", http.StatusNotFound: "NotFound",
			}[failed.HTTPStatusCode()], refusal.Code)
		}
	}
	return cleaned
}

// NeedsTLS reports whether the gateway refused to take or show a receiver's password over plain HTTP. Ceph 18 gives no cause.
func NeedsTLS(err error) bool {
	refusal, refused := errors.AsType[*Error](err)
	return refused && strings.Contains(refusal.Message, "secure transport")
}

// IsBareRefusal reports whether the gateway refused a call on a topic and gave no cause.
func IsBareRefusal(err error) bool {
	refusal, refused := errors.AsType[*Error](err)
	return refused && refusal.Message == "" && Is(err, "InvalidArgument", "AccessDenied")
}

// Topic looks a topic up. One that another user has made is refused with AccessDenied.
func (g *Gateway) Topic(ctx context.Context, name string) (Topic, error) {
	// The gateway does not look at the region.
	reply, err := g.sns().GetTopicAttributes(ctx, &sns.GetTopicAttributesInput{TopicArn: new("arn:aws:sns:" + region + "::" + name)})
	if err != nil {
		return Topic{}, unless("NotFound", cleanSNS("look up topic "+name, err))
	}
	var receiver struct {
		EndpointAddress, EndpointArgs, TimeToLive, MaxRetries, RetrySleepDuration string
		Persistent                                                                bool
	}
	if json.Unmarshal([]byte(reply.Attributes["EndPoint"]), &receiver) != nil {
		return Topic{}, fmt.Errorf("the reply to a call to look up topic %s is not that of a gateway", name)
	}
	// Ceph 18, and a zone that is not the master, repeat these texts among the arguments, where an & in them would start another.
	arguments := "&" + receiver.EndpointArgs + "&"
	for _, text := range []string{"OpaqueData=" + reply.Attributes["OpaqueData"], "push-endpoint=" + receiver.EndpointAddress} {
		arguments = strings.Replace(arguments, "&"+text+"&", "&", 1)
	}
	return Topic{
		ARN: reply.Attributes["TopicArn"], URI: receiver.EndpointAddress, arguments: arguments, persistent: receiver.Persistent,
		opaqueData: reply.Attributes["OpaqueData"], policy: reply.Attributes["Policy"],
		retries: map[string]string{
			"time_to_live": receiver.TimeToLive, "max_retries": receiver.MaxRetries, "retry_sleep_duration": receiver.RetrySleepDuration,
		},
	}, nil
}

// SetTopic makes or replaces a topic, unless it is so already, and returns its ARN. Events in its queue stay.
func (g *Gateway) SetTopic(ctx context.Context, have Topic, want TopicSpec) (string, error) {
	policy, err := want.policy()
	if err != nil {
		return "", err
	}
	attributes := map[string]string{attributeNamespace: want.Namespace, attributeZone: want.Zone}
	maps.Copy(attributes, want.Attributes)
	same := have.URI == want.URI && have.opaqueData == want.OpaqueData && have.persistent == want.Persistent &&
		cmp.Or(have.policy, have.argument("Policy")) == policy && have.argument("password") == attributes["password"]
	for name, value := range attributes {
		same = same && have.argument(name) == value
	}
	if same {
		return have.ARN, nil
	}
	for _, name := range byHand {
		attributes[name] = have.argument(name)
	}
	for name, value := range have.retries {
		value = cmp.Or(value, have.argument(name))
		if _, err := strconv.Atoi(value); err == nil {
			attributes[name] = value
		}
	}
	attributes["push-endpoint"], attributes["OpaqueData"], attributes["Policy"] = want.URI, want.OpaqueData, policy
	attributes["persistent"] = strconv.FormatBool(want.Persistent)
	maps.DeleteFunc(attributes, func(_, value string) bool { return value == "" })
	input := &sns.CreateTopicInput{Name: &want.Name, Attributes: attributes}
	reply, err := g.sns().CreateTopic(ctx, input, sns.WithAPIOptions(escapeValues))
	if err != nil {
		return "", cleanSNS("set up topic "+want.Name, err)
	}
	return aws.ToString(reply.TopicArn), nil
}

// escapeValues keeps them whole. The gateway splits an attribute at its dots, and loses those that are last or doubled.
// Ceph 18 does not read + as a space.
func escapeValues(stack *middleware.Stack) error {
	return stack.Serialize.Add(middleware.SerializeMiddlewareFunc("EscapeValues", func(
		ctx context.Context, in middleware.SerializeInput, next middleware.SerializeHandler,
	) (out middleware.SerializeOutput, metadata middleware.Metadata, err error) {
		request := in.Request.(*smithyhttp.Request)
		form, err := io.ReadAll(request.GetStream())
		if err != nil {
			return out, metadata, err
		}
		fields := strings.Split(string(form), "&")
		for i, field := range fields {
			name, value, _ := strings.Cut(field, "=")
			fields[i] = name + "=" + strings.NewReplacer(".", "%2E", "+", "%20").Replace(value)
		}
		if in.Request, err = request.SetStream(strings.NewReader(strings.Join(fields, "&"))); err != nil {
			return out, metadata, err
		}
		return next.HandleSerialize(ctx, in)
	}), middleware.After)
}

// RemoveTopic removes a topic, with the events in its queue.
func (g *Gateway) RemoveTopic(ctx context.Context, topic Topic) error {
	// A topic that was once persistent has left its queue, which Ceph removes only with a persistent one. Since Ceph 19, the
	// release with policies, those events would go to the next topic of this name.
	if !topic.persistent && topic.policy != "" {
		persist := &sns.SetTopicAttributesInput{TopicArn: &topic.ARN, AttributeName: new("persistent"), AttributeValue: new("true")}
		if _, err := g.sns().SetTopicAttributes(ctx, persist); err != nil {
			return unless("NotFound", cleanSNS("remove the queue of topic "+topic.ARN, err))
		}
	}
	_, err := g.sns().DeleteTopic(ctx, &sns.DeleteTopicInput{TopicArn: &topic.ARN})
	return unless("NotFound", cleanSNS("remove topic "+topic.ARN, err))
}
