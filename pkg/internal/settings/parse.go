package settings

import (
	"errors"
	"fmt"
	"math"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/corvid-operator/corvid/pkg/apis/validation"
)

func parseBool(value string) (bool, error) {
	parsed, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil {
		return false, errors.New("use true or false")
	}
	return parsed, nil
}

func parseLevel(value string) (logrus.Level, error) {
	level, err := logrus.ParseLevel(value)
	if err != nil || level < logrus.ErrorLevel {
		return 0, errors.New("use ERROR, WARNING, INFO or DEBUG")
	}
	return min(level, logrus.DebugLevel), nil
}

func parseAddress(value string) (string, error) {
	if value == "0" {
		return "", nil
	}
	_, port, err := net.SplitHostPort(value)
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	if err != nil {
		return "", errors.New("use an address such as :8080, or 0 for none")
	}
	return value, nil
}

func atLeast[T int | int32 | int64](least T) func(string) (T, error) {
	return func(value string) (T, error) {
		n, err := strconv.ParseInt(value, 10, 32)
		if err != nil || T(n) < least {
			return 0, fmt.Errorf("use a whole number of at least %d", least)
		}
		return T(n), nil
	}
}

func duration(least time.Duration) func(string) (time.Duration, error) {
	return func(value string) (time.Duration, error) {
		d, err := time.ParseDuration(value)
		if err != nil || d < least {
			return 0, fmt.Errorf("use a duration such as 45s or 10m, of at least %s", least)
		}
		return d, nil
	}
}

func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(value string) (*T, error) {
		parsed, err := parse(value)
		return &parsed, err
	}
}

func checked(faults func(string) []string) func(string) (string, error) {
	return func(value string) (string, error) {
		if found := faults(value); len(found) > 0 {
			return "", errors.New(found[0])
		}
		return value, nil
	}
}

func parseList(value string) ([]string, error) {
	var items []string
	for item := range strings.SplitSeq(value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items, nil
}

// listedPattern runs up to a comma, unless that is part of a repetition such as {1,3}.
var listedPattern = regexp.MustCompile(`(?:\{[0-9]+,[0-9]*\}|[^,])+`)

func parsePatterns(value string) (patterns []string, err error) {
	for _, pattern := range listedPattern.FindAllString(value, -1) {
		if pattern = strings.TrimSpace(pattern); pattern == "" {
			continue
		}
		if _, err := regexp.Compile(pattern); err != nil {
			return nil, err
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func parseLabels(value string) (map[string]string, error) {
	return labels.ConvertSelectorToLabelsMap(value)
}

func parseYAML[T any](value string) (parsed T, err error) {
	err = yaml.UnmarshalStrict([]byte(value), &parsed)
	return parsed, err
}

// parseSized is parseYAML for a type that holds quantities, of which a huge one would never finish decoding.
func parseSized[T any](value string) (parsed T, err error) {
	if plain, _ := yaml.YAMLToJSON([]byte(value)); validation.HasHugeQuantity(string(plain)) {
		return parsed, errors.New("use quantities such as 250m or 4Gi")
	}
	return parseYAML[T](value)
}

// ContainerResources is how Rook's manifests give the resources of one container, in a list.
type ContainerResources struct {
	Name     string                      `json:"name"`
	Resource corev1.ResourceRequirements `json:"resource"`
}

func parseResources(value string) (corev1.ResourceRequirements, error) {
	if containers, err := parseSized[[]ContainerResources](value); err == nil && len(containers) == 1 {
		return containers[0].Resource, nil
	}
	return parseSized[corev1.ResourceRequirements](value)
}

func parseContainerResources(value string) (map[string]corev1.ResourceRequirements, error) {
	containers, err := parseSized[[]ContainerResources](value)
	byName := map[string]corev1.ResourceRequirements{}
	for _, container := range containers {
		byName[container.Name] = container.Resource
	}
	return byName, err
}

func oneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(value string) (T, error) {
		if !slices.Contains(choices, T(value)) {
			return "", fmt.Errorf("use one of %v", choices)
		}
		return T(value), nil
	}
}

func parseText(value string) (string, error) {
	if strings.ContainsFunc(value, unicode.IsControl) {
		return "", errors.New("use one line of text")
	}
	return value, nil
}

func parseImage(value string) (string, error) {
	if strings.ContainsFunc(value, unicode.IsSpace) {
		return "", errors.New("an image's name has no spaces")
	}
	return parseText(value)
}

func parseLabelNames(value string) ([]string, error) {
	names, _ := parseList(value)
	for _, name := range names {
		if _, err := checked(k8svalidation.IsQualifiedName)(name); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func parsePort(value string) (int32, error) {
	port, err := strconv.ParseUint(value, 10, 16)
	if err != nil || port == 0 {
		return 0, errors.New("use a port from 1 to 65535")
	}
	return int32(port), nil
}

func parseRate(value string) (float64, error) {
	rate, err := strconv.ParseFloat(value, 64)
	if err != nil || !(rate > 0 && rate <= math.MaxInt32) {
		return 0, errors.New("use a number above 0")
	}
	return rate, nil
}

func parseCountOrShare(value string) (intstr.IntOrString, error) {
	digits, share := strings.CutSuffix(value, "%")
	n, err := atLeast[int32](1)(digits)
	switch {
	case err != nil || share && n > 100:
		return intstr.IntOrString{}, errors.New("use a number of at least 1, or a share such as 25%")
	case share:
		return intstr.FromString(value), nil
	}
	return intstr.FromInt32(n), nil
}

// An affinity is YAML, or the short form "role=storage,ceph; zone".
func parseNodeAffinity(value string) (*corev1.NodeAffinity, error) {
	if strings.Contains(value, ":") {
		return optional(parseYAML[corev1.NodeAffinity])(value)
	}
	var term corev1.NodeSelectorTerm
	for clause := range strings.SplitSeq(value, ";") {
		if strings.TrimSpace(clause) == "" {
			continue
		}
		label, list, hasValues := strings.Cut(clause, "=")
		label, err := checked(k8svalidation.IsQualifiedName)(strings.TrimSpace(label))
		if err != nil {
			return nil, err
		}
		requirement := corev1.NodeSelectorRequirement{Key: label, Operator: corev1.NodeSelectorOpExists}
		if hasValues {
			requirement.Operator = corev1.NodeSelectorOpIn
			if requirement.Values, _ = parseList(list); len(requirement.Values) == 0 {
				return nil, fmt.Errorf("label %s has no values", label)
			}
		}
		for _, value := range requirement.Values {
			if len(k8svalidation.IsValidLabelValue(value)) > 0 {
				return nil, fmt.Errorf("%q is not a label's value; put commas between values and semicolons between labels", value)
			}
		}
		term.MatchExpressions = append(term.MatchExpressions, requirement)
	}
	if len(term.MatchExpressions) == 0 {
		return nil, errors.New("it names no label, so no node would match")
	}
	return &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}},
	}, nil
}
