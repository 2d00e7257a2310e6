package symbol

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
)

// outline finds the blocks of Terraform, YAML or JSON by their indentation, so that it
// also reads a template or a file that does not parse.
func outline(language lex.Language, src []byte) []Symbol {
	o := outliner{language: language, lines: 1 + bytes.Count(src, newline)}
	o.open(block{indent: -1, start: 1})
	regions := language.Regions(src)
	at := 0
	for line := range bytes.Lines(src) {
		o.number++
		text := bytes.TrimLeft(line, " \t")
		indent := len(line) - len(text)
		for len(regions) > 0 && regions[0].End <= at+indent {
			regions = regions[1:]
		}
		// A line of a long string holds no key, whatever it looks like.
		inText := len(regions) > 0 && regions[0].Kind == lex.String &&
			(regions[0].Start < at || regions[0].Start == at && regions[0].End >= at+len(bytes.TrimRight(line, "\r\n")))
		text = bytes.TrimSpace(beforeComment(text, at+indent, regions))
		if at += len(line); len(text) == 0 || !inText && bytes.HasPrefix(text, []byte("{{")) { // a template's own line
			continue
		}
		if !inText {
			o.read(text, indent)
		}
		o.last = o.number
	}
	o.closeFrom(-1)
	return o.symbols()
}

// beforeComment cuts a line, which starts at the given offset, at its first comment.
func beforeComment(line []byte, start int, regions []lex.Region) []byte {
	for _, r := range regions {
		if r.Start >= start+len(line) {
			break
		}
		if r.Kind == lex.Comment {
			return line[:max(r.Start-start, 0)]
		}
	}
	return line
}

// outlineHunk is outline for the lines of a hunk. What they stand in is hidden, but for
// the header, so it gives only the blocks that start in the first column.
func outlineHunk(language lex.Language, header string, src []byte) []Symbol {
	var symbols []Symbol
	lines := slices.Collect(bytes.Lines(append([]byte(header+"\n"), src...)))
	for _, s := range firstColumn(bytes.Join(lines, nil)) {
		if key, _ := cutKey(language, bytes.TrimSpace(lines[s.Start-1])); key != "" && s.End > s.Start {
			symbols = append(symbols, Symbol{qualify("", key), max(s.Start-1, 1), s.End - 1})
		}
	}
	return symbols
}

// A block is a key with its value, an item of a list, or a document.
type block struct {
	key        string // empty for an item or a document
	parent     int
	indent     int
	start, end int
	// identity hashes the values that tell an item from its siblings.
	identity uint32
	// listed is true for an item, and typed for a Kubernetes object. Only they have an identity.
	listed, typed bool
}

type outliner struct {
	language lex.Language
	blocks   []block
	stack    []int // the open blocks
	// number is the current line, and last the one before it that had content.
	number, last int
	lines        int // of the whole file
}

func (o *outliner) top() *block { return &o.blocks[o.stack[len(o.stack)-1]] }

func (o *outliner) open(b block) {
	if b.parent = -1; len(o.stack) > 0 {
		b.parent = o.stack[len(o.stack)-1]
	}
	o.blocks, o.stack = append(lex.Grow(o.blocks, o.number, o.lines), b), append(o.stack, len(o.blocks))
}

// close ends the innermost block. It forgets one of a single line, as most are.
func (o *outliner) close() {
	top := o.stack[len(o.stack)-1]
	o.blocks[top].end, o.stack = o.last, o.stack[:len(o.stack)-1]
	if top == len(o.blocks)-1 && o.last <= o.blocks[top].start {
		o.blocks = o.blocks[:top]
	}
}

// closeFrom ends the blocks that are indented at least so far.
func (o *outliner) closeFrom(indent int) {
	for len(o.stack) > 0 && o.top().indent >= indent {
		o.close()
	}
}

// read takes in a line that has neither indentation nor comment.
func (o *outliner) read(text []byte, indent int) {
	if indent == 0 && bytes.HasPrefix(text, []byte("---")) {
		o.closeFrom(-1)
		o.open(block{indent: -1, start: o.number})
		return
	}
	if rest := bytes.TrimLeft(text, "}]), "); len(rest) < len(text) {
		o.closeFrom(indent + 1)
		o.last = o.number
		o.closeFrom(indent)
		text = rest
	}
	for string(text) == "{" || string(text) == "-" || bytes.HasPrefix(text, []byte("- ")) {
		// An item may stand in the same column as the key of its list.
		if o.closeFrom(indent + 1); o.top().indent == indent && o.top().key == "" {
			o.close()
		}
		o.open(block{indent: indent, start: o.number, listed: text[0] == '-' || len(o.stack) > 1})
		rest := bytes.TrimLeft(text[1:], " ")
		text, indent = rest, indent+len(text)-len(rest)
	}
	if len(text) == 0 {
		return
	}
	o.closeFrom(indent)
	if key, value := cutKey(o.language, text); key != "" {
		o.identify(key, value)
		o.open(block{key: key, indent: indent, start: o.number})
	}
}

// identify adds a value to the identity of the block that holds it, if its key is one that names things.
func (o *outliner) identify(key string, value []byte) {
	owner := o.top()
	if owner.key == "metadata" {
		owner = &o.blocks[owner.parent]
	}
	switch strings.ToLower(key) {
	case "kind", "name", "namespace", "id", "sid":
		// A sum does not depend on the order of the keys.
		owner.identity += fnv.Sum(key + ":" + string(bytes.Trim(value, `"', `)))
		owner.typed = owner.typed || key == "kind"
	}
}

// symbols names the blocks that have a key or an identity, and more than one line.
func (o *outliner) symbols() (symbols []Symbol) {
	names := make([]string, len(o.blocks))
	for i, b := range o.blocks {
		if b.end <= b.start {
			continue
		}
		if b.parent >= 0 {
			names[i] = names[b.parent]
		}
		part := b.key
		if part == "" && b.identity != 0 && (b.listed || b.typed) {
			part = fmt.Sprintf("#%06x", b.identity>>8)
		}
		if part != "" {
			names[i] = qualify(names[i], part)
			symbols = append(lex.Grow(symbols, i, len(o.blocks)), Symbol{names[i], b.start, b.end})
		}
	}
	return symbols
}

// cutKey splits a line into its key and its value. The key is empty if it has none.
func cutKey(language lex.Language, line []byte) (key string, value []byte) {
	if language.HasLabels() {
		return cutLabels(line)
	}
	if len(line) > 0 && (line[0] == '"' || line[0] == '\'') {
		name, rest, _ := bytes.Cut(line[1:], line[:1])
		if value, ok := bytes.CutPrefix(bytes.TrimSpace(rest), []byte(":")); ok {
			return string(name), value
		}
		return "", nil
	}
	name, value, ok := bytes.Cut(line, []byte(": "))
	if !ok {
		name, ok = bytes.CutSuffix(line, []byte(":"))
	}
	if !ok || bytes.IndexAny(name, "{[") == 0 {
		return "", nil
	}
	return string(bytes.TrimSpace(name)), value
}

// cutLabels is cutKey for Terraform. A block is named by its type and labels, and a
// resource as Terraform addresses it.
func cutLabels(line []byte) (key string, value []byte) {
	end := bytes.IndexAny(line, "={(?:")
	if end < 0 || line[end] != '=' && line[end] != '{' || bytes.HasPrefix(line[end:], []byte("==")) {
		return "", nil
	}
	words := strings.Fields(strings.ReplaceAll(string(line[:end]), `"`, " "))
	if line[end] == '=' && len(words) > 1 {
		return "", nil
	}
	return strings.TrimPrefix(strings.Join(words, "."), "resource."), line[end+1:]
}
