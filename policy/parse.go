package policy

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/taxonomy"
)

// maxDepth is far more nesting than a policy has a use for.
const maxDepth = 16

// maxSpellings keeps braces in a glob from making the gate exponentially slow.
const maxSpellings = 1000

var keywordSyntax = lazy.Regexp(`^\pL[\pL\pN_.-]*$`)

// Parse reads a policy file of up to 1 MiB. Rule patterns are checked against the
// taxonomy, where nil is the default one. The error has a line for every fault, in
// the form "name:line:column: what is wrong, and how to mend it".
func Parse(name string, data []byte, rules *taxonomy.Taxonomy) (Policy, error) {
	if len(data) > limit.PolicyBytes {
		return Policy{}, fmt.Errorf("%s: %w: a policy file holds at most 1 MiB", name, finding.ErrTooLarge)
	}
	data, err := text.Decode(data)
	if err != nil {
		return Policy{}, fmt.Errorf("%s: %w", name, err)
	}
	// Nodes keep their positions, and leave aliases unexpanded.
	var documents []yaml.Node
	err = yaml.Load(data, &documents, yaml.WithAllDocuments(), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		return Policy{}, fmt.Errorf("%s:%d:%d: %s: mend the YAML: indent with spaces, and quote a value that starts with *",
			name, max(syntax.Mark.Line, 1), max(syntax.Mark.Column, 1), syntax.Message)
	} else if err != nil {
		return Policy{}, fmt.Errorf("%s: %w", name, err)
	}

	p := parser{name: name, rules: rules}
	for i, document := range documents {
		if root := document.Content[0]; i == 0 {
			p.root(root)
		} else if !isNull(root) {
			p.failf(root, "a second document: remove the --- above it")
		}
	}
	if err := errors.Join(p.faults...); err != nil {
		return Policy{}, err
	}
	return p.policy, nil
}

// A parser fills in a policy, and goes on after a fault to find the others.
type parser struct {
	name   string
	rules  *taxonomy.Taxonomy
	policy Policy
	faults []error
}

func (p *parser) failf(at *yaml.Node, format string, args ...any) {
	p.faults = append(p.faults, fmt.Errorf("%s:%d:%d: %s", p.name, at.Line, at.Column, fmt.Sprintf(format, args...)))
}

func (p *parser) root(node *yaml.Node) {
	for key, value := range p.mapping(node) {
		switch key.Value {
		case "version":
			if value.Value != "1" {
				p.failf(value, "version %q is unknown: write 1, or upgrade samefind", value.Value)
			}
		case "thresholds":
			p.thresholds(value)
		case "total":
			if limit := p.limit(value); limit != NoLimit {
				p.policy.Total = &limit
			}
		case "rules":
			for selector, item := range p.lists(value) {
				selector.Rules = append(selector.Rules, p.pattern(item))
			}
		case "paths":
			for selector, item := range p.lists(value) {
				selector.Paths = append(selector.Paths, p.glob(item))
			}
		case "ignore_keyword":
			if p.policy.Keyword = value.Value; isNull(value) || !keywordSyntax().MatchString(value.Value) {
				p.failf(value, "%q cannot start a marker: write one word, such as %s", value.Value, gating.Keyword)
			}
		case "dismissals":
			if p.policy.ForbidDismissals = value.Value == "forbid"; !p.policy.ForbidDismissals && value.Value != "allow" {
				p.failf(value, "%q is unknown: write allow or forbid", value.Value)
			}
		default:
			p.failf(key, "unknown key %q: write version, thresholds, total, rules, paths, dismissals or ignore_keyword", key.Value)
		}
	}
}

func (p *parser) thresholds(node *yaml.Node) {
	p.policy.Thresholds = map[finding.Severity]int{}
	for key, value := range p.mapping(node) {
		severity := finding.ParseSeverity(key.Value)
		if severity == finding.Unknown {
			p.failf(key, "unknown severity %q: write blocker, high, medium, low or info", key.Value)
		} else if _, ok := p.policy.Thresholds[severity]; ok {
			p.failf(key, "%q means %s, which has a threshold already: keep one", key.Value, severity)
		}
		p.policy.Thresholds[severity] = p.limit(value)
	}
}

func (p *parser) limit(node *yaml.Node) int {
	if isNull(node) {
		return NoLimit
	}
	limit, err := strconv.Atoi(node.Value)
	if err != nil || limit < 0 {
		p.failf(node, "not a limit: write a whole number from 0, or null for no limit")
	}
	return limit
}

func (p *parser) pattern(node *yaml.Node) taxonomy.Pattern {
	pattern := taxonomy.Pattern(node.Value)
	if err := p.rules.Check(pattern); err != nil {
		p.failf(node, "%v", err)
	}
	return pattern
}

func (p *parser) glob(node *yaml.Node) string {
	glob := intake.CleanPath(strings.TrimPrefix(node.Value, "/"))
	switch {
	case !finding.IsLocal(glob) || !doublestar.ValidatePattern(glob):
		p.failf(node, "%q is not a glob of paths in the repository: write one such as vendor/** or **/*_test.go", node.Value)
	case strings.HasPrefix(glob, "!"):
		p.failf(node, "%q: a glob cannot be negated: list the exception under deny, or narrow the others", node.Value)
	case spellings(glob) > maxSpellings:
		p.failf(node, "the glob has too many alternatives in { }: split it")
	}
	return glob
}

// spellings returns a bound on the globs that one with braces stands for.
// Matching may try each.
func spellings(glob string) float64 {
	n := 1.0
	for part := range strings.SplitSeq(glob, "{") {
		n *= float64(strings.Count(part, ",") + 1)
	}
	return n
}

// lists yields the items under "allow" and "deny", each with its selector.
func (p *parser) lists(node *yaml.Node) iter.Seq2[*Selector, *yaml.Node] {
	selectors := map[string]*Selector{"allow": &p.policy.Allow, "deny": &p.policy.Deny}
	return func(yield func(*Selector, *yaml.Node) bool) {
		for key, list := range p.mapping(node) {
			selector := selectors[key.Value]
			if selector == nil {
				p.failf(key, "unknown key %q: write allow or deny", key.Value)
				continue
			}
			for _, item := range p.content(list, yaml.SequenceNode, "not a list: write [first, second]") {
				if item = resolve(item); item.Kind != yaml.ScalarNode || isNull(item) {
					p.failf(item, "not a pattern: write it in quotes")
				} else if !yield(selector, item) {
					return
				}
			}
		}
	}
}

// mapping yields the keys and values of a mapping.
func (p *parser) mapping(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		content := p.content(node, yaml.MappingNode, `not a mapping: write lines of "key: value"`)
		seen := map[string]int{}
		for i := 0; i+1 < len(content); i += 2 {
			key := resolve(content[i])
			if line, ok := seen[key.Value]; ok {
				p.failf(key, "%q is set on line %d already: keep one", key.Value, line)
				continue
			}
			seen[key.Value] = key.Line
			if !yield(key, resolve(content[i+1])) {
				return
			}
		}
	}
}

// content returns the children of a node of that kind. Null has none.
func (p *parser) content(node *yaml.Node, kind yaml.Kind, otherwise string) []*yaml.Node {
	if node.Kind == kind {
		return node.Content
	}
	if !isNull(node) {
		p.failf(node, "%s", otherwise)
	}
	return nil
}

// resolve follows an alias. Aliases cannot multiply the work, since the parser
// reads at most four lists, and nothing that is nested in them.
func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }
