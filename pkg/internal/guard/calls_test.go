package guard

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// irreversible matches the calls that only this package and those below it may make, as callName spells them.
var irreversible = regexp.MustCompile(`^(` + strings.Join([]string{
	`kube\.Resource\[\*v1\.(PersistentVolumeClaim|PersistentVolume|Secret)\]\.(Delete|ForceDelete|DeleteNamed)`,
	`kube\.Resource\[\*v1\.Secret\]\.(Apply|Update|Patch|PatchAnyVersion)`,
	`v1\.(PersistentVolumeClaim|PersistentVolume|Secret|Namespace)Interface\.Delete(Collection)?`,
	`v1\.SecretInterface\.(Apply|Update|Patch)`,
	`ceph\.Client\.(MonRemove|PurgeOSD|DestroyOSD|OSDPurgeNew|DeletePool|KeepOneCopy|RemoveFilesystem|Auth(Remove|Import|Rotate|Commit))`,
	`ceph\.Client\.(DestroyLostOSD|RemoveRBDNamespace|RemoveGroup|Destroy(Image|TrashedImage|Subvolume)|ForgetCSIObject)`,
	`ceph\.Client\.(RemoveNFSGroup|LeaveNFSGrace|RemoveFSPeer|(Add|Remove)SnapRetention)`,
	`ceph\.Client\.(StopMirroring|RemoveMirrorPeer|PromoteImage|ResyncImage)`,
	`rgw\.Gateway\.(DestroyBucket|RemoveUser|SetKeys|MakeSystemUser)`,
	`rgw\.Gateway\.Remove(Account|Identity|Topic|Notification)`,
	`osdkey\.Store\.(Replace|Delete)`,
	`disk\.Device\.Write(At)?`,
	`blockdev\.Stack\.(Change|Retag)`,
	`os\.(Root\.)?RemoveAll`,
}, "|") + `)$`)

// harmless lists the functions whose calls match, and why they destroy nothing.
var harmless = map[string]string{
	"monagent.store.withScratch": "it removes only the scratch directory that it made",
	"rookinstall.release.save":   "it adds annotations to Helm's copy of a manifest, in a Secret that holds no key",
	"takeover.sweep.run":         "it takes owner references off a Secret, and changes no value",
}

// notTheProduct matches guard itself, the packages that define the raw calls, and test rigs.
var notTheProduct = regexp.MustCompile(`/(guard|guard/onhost|kube|keystore|ceph|rgw|sim|\w+test|testkit/.*)$|/pkg/client/`)

func TestOnlyGuardMakesIrreversibleCalls(t *testing.T) {
	expected := []string{"planted.plain", "planted.asValue", "planted.throughGenerics"}
	for function := range harmless {
		expected = append(expected, function)
	}
	calls := callsByFunction(loadProduct(t))
	var found []string
	for function := range calls {
		for _, name := range calls.of(function, nil) {
			if !irreversible.MatchString(name) {
				continue
			}
			if found = append(found, function); !slices.Contains(expected, function) {
				t.Errorf("%s calls %s, which cannot be undone: give it an act in package guard", function, name)
			}
		}
	}
	for _, function := range expected {
		if !slices.Contains(found, function) {
			t.Errorf("found no irreversible call in %s", function)
		}
	}
}

func loadProduct(t *testing.T) []*packages.Package {
	t.Helper()
	config := &packages.Config{Dir: "../../..", Mode: packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo}
	loaded, err := packages.Load(config, "./pkg/...", "./cmd/...", "./pkg/internal/guard/testdata/planted")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the product does not load: %v", err)
	}
	return slices.DeleteFunc(loaded, func(p *packages.Package) bool { return notTheProduct.MatchString(p.PkgPath) })
}

// call is one mention of a function or method. A generic function is followed, with its type argument.
type call struct{ name, typeArgument string }

type callGraph map[string][]call

// of lists what a function calls, through any generic helpers.
func (g callGraph) of(function string, through []string) (names []string) {
	for _, c := range g[function] {
		if c.typeArgument == "" {
			names = append(names, c.name)
		} else if !slices.Contains(through, c.name) {
			for _, inner := range g.of(c.name, append(through, c.name)) {
				names = append(names, strings.Replace(inner, "[T]", "["+c.typeArgument+"]", 1))
			}
		}
	}
	return names
}

// callsByFunction counts the methods of a generic type as one function, which is called where the type is named.
func callsByFunction(loaded []*packages.Package) callGraph {
	graph := callGraph{}
	for _, p := range loaded {
		for _, file := range p.Syntax {
			for _, declaration := range file.Decls {
				function := p.Name
				if f, isFunction := declaration.(*ast.FuncDecl); isFunction {
					function, _, _ = strings.Cut(callName(p.TypesInfo.Defs[f.Name].(*types.Func)), "[")
				}
				for node := range ast.Preorder(declaration) {
					// A Resource's operations are fields.
					selector, _ := node.(*ast.SelectorExpr)
					if field := p.TypesInfo.Selections[selector]; field != nil && field.Kind() == types.FieldVal {
						graph[function] = append(graph[function], call{name: memberName(field.Recv(), field.Obj())})
					}
					id, _ := node.(*ast.Ident)
					used := p.TypesInfo.Uses[id]
					if instance, generic := p.TypesInfo.Instances[id]; generic && used != nil {
						graph[function] = append(graph[function], call{
							used.Pkg().Name() + "." + id.Name, typeName(instance.TypeArgs.At(0)),
						})
					} else if f, isFunction := used.(*types.Func); isFunction && f.Pkg() != nil {
						graph[function] = append(graph[function], call{name: callName(f)})
					}
				}
			}
		}
	}
	return graph
}

// callName spells a function as os.RemoveAll, and a method as kube.Resource[*v1.Secret].Delete.
func callName(f *types.Func) string {
	if receiver := f.Signature().Recv(); receiver != nil {
		return memberName(receiver.Type(), f)
	}
	return f.Pkg().Name() + "." + f.Name()
}

func memberName(owner types.Type, member types.Object) string {
	return fmt.Sprintf("%s.%s", strings.TrimPrefix(typeName(owner), "*"), member.Name())
}

func typeName(t types.Type) string {
	if _, isParameter := t.(*types.TypeParam); isParameter {
		return "T"
	}
	return types.TypeString(t, (*types.Package).Name)
}
