package review

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
)

// readProse reads the findings of a review in Markdown or plain text, by its
// structure alone. A finding is a heading, an item, a row or a paragraph that has
// a severity or a line, with all that is under it. It says nothing of whether these
// are all that the review holds.
func readProse(text string) []finding.Finding {
	var r proseReader
	afterText := false
	for _, l := range outline(text) {
		if r.opens(l, afterText) {
			r.open(l)
		} else if r.current != nil {
			r.current.add(l)
		}
		afterText = l.shape != verbatim
	}
	r.close()
	return r.findings
}

type proseReader struct {
	findings []finding.Finding
	current  *block
	// sections are the headings above the current block, by depth.
	sections [boldDepth + 1]section
}

// A section is what a heading says of the findings under it.
type section struct {
	// defaults holds the severity of "Minor issues", or the path of "api/cart.py".
	defaults finding.Finding
	// lists is true if each item under it is a finding, as under "Issues".
	lists bool
}

// A block is a line with what is under it, and may prove to be a finding.
type block struct {
	first      line
	claim      finding.Finding
	body, fix  strings.Builder
	inFix      bool
	given      [bodyField]bool // the fields that it has
	margin     string          // the indentation of the lines under it
	hasContent bool
}

// opens reports whether a line starts a block, rather than go on with the current one.
func (r *proseReader) opens(l line, afterText bool) bool {
	b := r.current
	switch {
	case l.shape == verbatim:
		return false
	case b == nil, l.shape == heading, l.shape == item && b.first.shape != heading && l.depth <= b.first.depth:
		return true
	case l.field != noField:
		repeated := l.field < bodyField && b.given[l.field]
		return repeated || l.shape == item || l.claim.Line > 0 && b.claim.Line > 0 && l.claim.Path != b.claim.Path && b.first.shape != heading
	case l.claim.Severity != finding.Unknown: // As part of a milder finding, it would pass a gate.
		return true
	case l.shape == item:
		return b.claim.Line == 0 && (b.first.shape != item || b.isSection())
	}
	startsParagraph := !afterText && margin(l.raw) == ""
	if l.claim.Line > 0 {
		elsewhere := b.claim.Line > 0 && l.claim.Path != b.claim.Path
		return startsParagraph && elsewhere || b.first.shape == prose && !b.marked() || b.isSection()
	}
	// A paragraph ends a list, unless the writer indents nothing under an item.
	return startsParagraph && b.first.shape == item && (!b.hasContent || b.margin != "")
}

func margin(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

func (r *proseReader) open(l line) {
	r.close()
	r.current = &block{first: l}
	if l.shape == heading {
		clear(r.sections[l.depth:])
		r.sections[l.depth].lists = listTitle().MatchString(l.text)
	}
	if l.field != noField {
		r.current.add(l)
		return
	}
	r.current.claim = l.claim
	if l.claim.Body != "" {
		r.current.body.WriteString(l.claim.Body + "\n")
	}
}

func (b *block) add(l line) {
	if l.field != noField && l.field < bodyField {
		b.given[l.field] = true
		stated := l.claim // A field outranks a guess from the words.
		fill(&stated, b.claim)
		if b.claim.Title != "" && l.claim.Title != "" {
			stated.Title = b.claim.Title
			b.body.WriteString(l.claim.Title + "\n")
		}
		b.claim = stated
		return
	}
	text := l.text
	if l.field == noField {
		if !b.hasContent && l.shape != verbatim {
			b.margin = margin(l.raw)
		}
		text = strings.TrimPrefix(l.raw, b.margin)
		fill(&b.claim, finding.Finding{Location: l.claim.Location})
	} else {
		b.inFix = l.field == fixField
	}
	b.hasContent = b.hasContent || l.field == noField && l.shape != verbatim
	if b.inFix {
		b.fix.WriteString(text + "\n")
	} else {
		b.body.WriteString(text + "\n")
	}
}

func (b *block) marked() bool { return b.claim.Severity != finding.Unknown || b.claim.Line > 0 }

// isSection reports whether the block is a heading that only grades what is under
// it, or names its file.
func (b *block) isSection() bool {
	return b.first.shape == heading && b.claim.Line == 0 && (b.claim.Title == "" || sectionSeverity(b.first.text) != finding.Unknown)
}

var sectionTitle = lazy.Regexp(`^\PL*(\pL+?\d?)s?(?i:[ -](?:severity|priority))?(?i: (?:issue|finding|problem|bug)s?)?\PL*$`)

// sectionSeverity reads a heading such as "Minor issues (2)".
func sectionSeverity(heading string) finding.Severity {
	if match := sectionTitle().FindStringSubmatch(plain(heading)); match != nil {
		return finding.ParseSeverity(match[1])
	}
	return finding.Unknown
}

// close ends the current block, and keeps it if it is a finding.
func (r *proseReader) close() {
	b := r.current
	if b == nil {
		return
	}
	f := b.claim
	f.Body, f.Suggestion = strings.TrimSpace(b.body.String()), strings.TrimSpace(b.fix.String())
	isFinding := b.marked()
	if b.isSection() {
		f.Severity, f.Title = cmp.Or(sectionSeverity(b.first.text), f.Severity), ""
		r.sections[b.first.depth].defaults = finding.Finding{Location: f.Location, Severity: f.Severity}
	}
	for _, s := range slices.Backward(r.sections[:]) {
		fill(&f, s.defaults)
		isFinding = isFinding || b.first.shape == item && s.lists || b.first.shape != prose && f.Severity != finding.Unknown
	}
	const longestTitle = 120
	if utf8.RuneCountInString(f.Title) > longestTitle {
		f.Title, f.Body = "", strings.TrimSpace(f.Title+"\n"+f.Body)
	}
	if f.Title == "" && f.Body == "" && f.Line > 0 {
		f.Title = "Problem at " + f.String()
	}
	// A section may hold only "None", and a tally only "High: 0".
	if says := trim(f.Title + f.Body); isFinding && says != "" && !none().MatchString(says) && !isAllClear(says) {
		r.findings = append(r.findings, f)
	}
}

var none = lazy.Regexp(`(?i)^none\PL*(?:\pL+\PL*)?$`)
