package rgw

import (
	"context"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// The kinds of Identity, as the IAM API's actions spell them.
const (
	kindRole     = "Role"
	kindGroup    = "Group"
	kindProvider = "OpenIDConnectProvider"
)

// Identity is a role, a group or an OpenID Connect provider of an account. Only the IAM API knows them.
type Identity struct{ Kind, Name string }

func (i Identity) String() string { return strings.ToLower(i.Kind) + " " + i.Name }

// iamMember is an item of any list.
type iamMember struct {
	Text                                string `xml:",chardata"`
	RoleName, GroupName, PolicyArn, Arn string
}

// iam makes a call, and returns the first page of the list in its reply, if there is one.
func (g *Gateway) iam(ctx context.Context, action string, arguments ...string) (members []iamMember, err error) {
	form := url.Values{"Action": {action}, "Version": {"2010-05-08"}}
	for i := 0; i < len(arguments); i += 2 {
		form.Set(arguments[i], arguments[i+1])
	}
	body, err := g.send(ctx, "do the IAM action "+action, http.MethodPost, "/", []byte(form.Encode()))
	if err != nil || !strings.HasPrefix(action, "List") {
		return nil, err
	}
	var reply struct {
		Results []struct {
			Lists []struct {
				Members []iamMember `xml:"member"`
			} `xml:",any"`
		} `xml:",any"`
	}
	if err := xml.Unmarshal(body, &reply); err != nil {
		return nil, fmt.Errorf("the reply to the IAM action %s: %w", action, err)
	}
	for _, result := range reply.Results {
		for _, list := range result.Lists {
			members = append(members, list.Members...)
		}
	}
	return members, nil
}

// Identities lists up to a hundred of each kind in the account whose root user has the key.
func (g *Gateway) Identities(ctx context.Context, root Key) (identities []Identity, err error) {
	for _, kind := range []string{kindRole, kindGroup, kindProvider} {
		members, err := g.signedBy(root).iam(ctx, "List"+kind+"s")
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			identities = append(identities, Identity{kind, map[string]string{
				kindRole: m.RoleName, kindGroup: m.GroupName, kindProvider: m.Arn,
			}[kind]})
		}
	}
	return identities, nil
}

// RemoveIdentity removes one with its policies. A group must have no users.
func (g *Gateway) RemoveIdentity(ctx context.Context, root Key, identity Identity) error {
	as, kind := g.signedBy(root), identity.Kind
	if kind == kindProvider {
		_, err := as.iam(ctx, "Delete"+kind, kind+"Arn", identity.Name)
		return err
	}
	for _, policies := range []struct{ list, remove, argument string }{
		{"List" + kind + "Policies", "Delete" + kind + "Policy", "PolicyName"},
		{"ListAttached" + kind + "Policies", "Detach" + kind + "Policy", "PolicyArn"},
	} {
		members, err := as.iam(ctx, policies.list, kind+"Name", identity.Name)
		for i := 0; i < len(members) && err == nil; i++ {
			policy := strings.TrimSpace(members[i].Text) + members[i].PolicyArn
			_, err = as.iam(ctx, policies.remove, kind+"Name", identity.Name, policies.argument, policy)
		}
		if err != nil {
			return err
		}
	}
	_, err := as.iam(ctx, "Delete"+kind, kind+"Name", identity.Name)
	return err
}
