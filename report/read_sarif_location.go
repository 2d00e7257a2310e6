package report

import (
	"net/url"
	"path"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

// An artifact names a file by a URI and the base that it counts from, or by its
// place in the run's list.
type artifact struct {
	uri, base string
	index     ordinal
}

// A physicalLocation is a place whose path is still to be worked out from its file.
type physicalLocation struct {
	finding.Location
	file    artifact
	snippet string
}

// readLocations reads a list of locations, and returns the first that has a file.
func readLocations(in *input) (l physicalLocation) {
	in.List(func() {
		for o := in.Object(); o.Next(); {
			if o.Is("physicalLocation") && l.file == (artifact{}) {
				l = readPhysicalLocation(in)
			}
		}
	})
	return l
}

func readPhysicalLocation(in *input) (l physicalLocation) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("artifactLocation"):
			l.file = readArtifactLocation(in)
		case o.Is("region"):
			l.readRegion(in)
		}
	}
	return l
}

// readRegion takes a negative line or column, as KICS writes, for none.
func (l *physicalLocation) readRegion(in *input) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("startLine"):
			l.Line = max(in.Int(), 0)
		case o.Is("startColumn"):
			l.Column = max(in.Int(), 0)
		case o.Is("endLine"):
			l.EndLine = max(in.Int(), 0)
		case o.Is("endColumn"):
			l.EndColumn = max(in.Int(), 0)
		case o.Also("snippet") && in.Kind() == '{':
			l.snippet = readSnippet(in)
		}
	}
	includeEnd(&l.Location)
}

// readSnippet does not ask for UTF-8, since it is a piece of any file.
func readSnippet(in *input) (snippet string) {
	for o := in.Object(); o.Next(); {
		if o.Also("text") && in.Kind() == '"' {
			snippet = in.AnyText()
		}
	}
	return snippet
}

func readArtifactLocation(in *input) (a artifact) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("uri"):
			a.uri = in.Label()
		case o.Is("uriBaseId"):
			a.base = in.Label()
		case o.Is("index"):
			a.index = readIndex(in)
		}
	}
	return a
}

// places turns a run's artifacts into paths.
type places struct {
	artifacts []artifact
	bases     map[string]artifact
	paths     map[artifact]string
	anchored  bool // a base led into the repository
}

func readArtifact(in *input) (a artifact) {
	for o := in.Object(); o.Next(); {
		if o.Is("location") {
			a = readArtifactLocation(in)
		}
	}
	return a
}

func (p *places) readBases(in *input) {
	p.bases = map[string]artifact{}
	for o := in.Object(); o.Next(); {
		p.bases[o.Name()] = readArtifactLocation(in)
	}
}

func (p *places) path(a artifact, root string) string {
	// A URI goes before an index: golangci-lint writes index 0 for every file.
	if n := int(a.index); a.uri == "" && 0 < n && n <= len(p.artifacts) {
		a = p.artifacts[n-1]
	}
	name, ok := p.paths[a]
	if !ok {
		if p.paths == nil {
			p.paths = map[artifact]string{}
		}
		name = p.join(a, root)
		p.paths[a] = name
	}
	return name
}

// join follows an artifact's chain of bases. An absolute base is where the tool
// saw the repository, perhaps on another machine, so it is left out unless it
// leads to a file under root.
func (p *places) join(a artifact, root string) string {
	const longestChain = 16 // also ends a cycle
	name := uriPath(a.uri)
	for range longestChain {
		base, ok := p.bases[a.base]
		if !ok || name == "" || isAbsoluteURI(a.uri) {
			break
		}
		joined := path.Join(uriPath(base.uri), name)
		if isAbsoluteURI(base.uri) {
			if under := (finding.Location{Path: joined}).Clean(root).Path; finding.IsLocal(under) && !strings.Contains(under, ":/") {
				p.anchored = true
				return under
			}
			break
		}
		name, a = joined, base
	}
	return name
}

func isAbsoluteURI(uri string) bool {
	return strings.HasPrefix(uri, "/") || strings.Contains(uri, ":/")
}

// uriPath decodes a URI. One that is not validly encoded is a plain path.
func uriPath(uri string) string {
	if scheme, _, _ := strings.Cut(uri, ":"); strings.EqualFold(scheme, "file") {
		return intake.CleanPath(uri)
	}
	if name, err := url.PathUnescape(uri); err == nil {
		return name
	}
	return uri
}
