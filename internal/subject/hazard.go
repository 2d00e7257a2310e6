package subject

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/wording"
)

// A hazard is a kind of bug whose code seldom shares a word with what reviewers call
// it, and which outlives a swap of one function for another of its kind. A statement
// can have two traits of it: a sink, which is one of its functions or words, and a
// splice, which is a string built from an input.
//
// Hazards only narrow the rule. Without one, replacing any call of the flagged
// statement would fix its finding.
type hazard struct {
	name string
	// about are the words by which a finding is known to mean it. hints tell it from
	// others that have those, and are enough at a statement that has both traits.
	about, hints string
	sinks        string
	// remedy, if set, says that the bug is an input that reaches the sink, and matches
	// the functions that make an input harmless.
	remedy string
	// anySink says that no sink is safe for a spliced string.
	anySink bool
}

var hazards = sync.OnceValue(func() []*compiledHazard {
	var all []*compiledHazard
	for _, h := range []hazard{
		{"sql", "sqli injection", "sql query", "select insert update delete execute executemany executequery query raw", `(real_|mysqli?_.*|pg_)?escape.*|quote.*`, true},
		{"command", "shell eval injection rce", "command", "system popen eval exec execsync shell shell_exec passthru getoutput sh bash", `(shell)?(quote|escape(shell.*)?)`, false},
		{"html", "xss", "", "innerhtml outerhtml insertadjacenthtml dangerouslysetinnerhtml html html_safe mark_safe markup raw write", `(html_?)?(escape|encode).*|htmlspecialchars|htmlentities|h`, false},
		{"path", "traversal", "path directory", "open fopen readfile readfilesync createreadstream sendfile send_file writefile file", `basename|base|getfilename|secure_filename|safe_?join`, true},
		{"url", "ssrf redirect", "", "fetch urlopen redirect get post request", `encodeuricomponent|(query|path)escape|quote`, true},
		{"objects", "deserialization deserialisation unpickle pickle", "", "pickle cpickle dill marshal shelve unserialize readobject objectinputstream binaryformatter", "", false},
		{"random", "predictable guessable random randomness", "", "random rand mt_rand", "", false},
		{"cipher", "weak broken md5 sha1", "", "md4 md5 sha1 sha-1 des rc4", "", false},
		{"buffer", "overflow overrun", "", "strcpy strcat sprintf vsprintf gets", "", false},
		{"unwrap", "panic unwrap", "", "unwrap expect", "", false},
		{"timing", "timing", "", "== === != !== equals", "", false},
		{"division", "division divide", "", "/", "", false},
	} {
		c := &compiledHazard{hazard: h, stems: wording.Stems(h.about), hintStems: wording.Stems(h.hints), words: strings.Fields(h.sinks)}
		if h.remedy != "" {
			c.harmless = regexp.MustCompile(`(?i)^(?:` + h.remedy + `|saniti[sz]e.*|(parse)?int(val)?|atoi|len)$`)
		}
		all = append(all, c)
	}
	return all
})

// inputWords are hints at every hazard that needs an input.
const inputWords = "input untrusted unescaped tainted concatenated"

// hazardsMeant returns the hazards that the stems of a finding's heading and labels mean or,
// failing that, hint at.
func hazardsMeant(stems map[string]bool) (found []*compiledHazard, isHinted bool) {
	says := func(words []string) bool {
		return slices.ContainsFunc(words, func(stem string) bool { return stems[stem] })
	}
	speaksOfInput := says(wording.Stems(inputWords))
	for i, test := range []func(*compiledHazard) bool{
		func(h *compiledHazard) bool { return says(h.stems) && says(h.hintStems) },
		func(h *compiledHazard) bool { return says(h.stems) },
		func(h *compiledHazard) bool { return says(h.hintStems) || speaksOfInput && h.harmless != nil },
	} {
		if found = slices.DeleteFunc(slices.Clone(hazards()), func(h *compiledHazard) bool { return !test(h) }); len(found) > 0 {
			return found, i == 2
		}
	}
	return nil, false
}

type compiledHazard struct {
	hazard
	stems, hintStems, words []string
	harmless                *regexp.Regexp
}

func (h *compiledHazard) trait(kind trait) trait { return newTrait(kind, h.name) }

// hasSink reports whether a statement has one of the hazard's words, not turned off,
// and with an input to it if the hazard needs one.
func (h *compiledHazard) hasSink(s *statement) bool {
	isSinkWord := func(word string) bool { return lex.IsWord(word[len(word)-1]) && h.isSink(path.Base(word)) }
	for i, t := range s.tokens {
		switch next := s.tokens.at(i + 1); {
		case t.class == quoted && slices.ContainsFunc(slices.Collect(words(t.text)), isSinkWord):
		case t.class == quoted, t.class == remark, !h.isSink(t.text):
			continue
		case next.is("=", ":") && strings.EqualFold(s.tokens.at(i+2).text, "false"):
			continue
		case next.is(".") && h.harmless == nil: // a module
		case t.class == name && !next.is("(", "=", "+=", ":") && !s.tokens.at(i-1).selects() || next.assigns() && i == 0:
			continue // a variable
		}
		return h.harmless == nil || h.inputs(s, s.tokens[valueStart(s.tokens, i):]) != nil
	}
	return false
}

// takesInput reports whether a statement hands the sink a parameter as its whole text,
// which is no better than a splice.
func (h *compiledHazard) takesInput(s *statement) bool {
	for i, t := range s.tokens {
		value, end := s.tokens.at(i+2), s.tokens.at(i+3)
		if h.isSink(t.text) && s.tokens.at(i+1).is("(", "=", "+=") && value.class == name && (end.class == none || end.is(")", ";")) {
			in := s.file.symbols.At(s.first())
			isParameter := func(header *statement) bool { return slices.Contains(header.traits, newTrait(variable, value.text)) }
			return slices.ContainsFunc(s.file.between(in.Start, in.Start, maxStatements), isParameter) && !h.isRemedied(s, value.text)
		}
	}
	return false
}

func (h *compiledHazard) isSink(word string) bool {
	return slices.Contains(h.words, strings.ToLower(word))
}

// valueStart returns where the values start that reach the sink at token i: after it
// if it is called or assigned to, and else with the arguments that it stands among.
func valueStart(ts tokens, i int) int {
	if ts.at(i+1).is("(") || ts.at(i-1).selects() && ts.at(i+1).assigns() {
		return i + 1
	}
	return ts.edge(i, -1, token.assigns) + 1
}

// spliced returns the inputs from which a statement, or one that sets a variable of it,
// builds a string.
func (h *compiledHazard) spliced(s *statement) (inputs []string) {
	if h.harmless == nil {
		return nil
	}
	if known, ok := s.derive().splices.Load(h); ok {
		return known.([]string)
	}
	for _, part := range append(s.definitions(), s) {
		inputs = append(inputs, h.builtFrom(part)...)
	}
	s.derive().splices.Store(h, inputs)
	return inputs
}

func (h *compiledHazard) builtFrom(s *statement) (inputs []string) {
	ts := s.tokens
	ends := func(t token) bool { return t.assigns() || t.is(",", ";", ":", "=>", "return") }
	for i, t := range ts {
		var parts tokens
		switch before, after := ts.at(i-1), ts.at(i+1); {
		case ts.callsFormatter(i):
			parts = ts.inside(i + slices.IndexFunc(ts[i:], token.opens))
		case t.is("+=", ".=") && slices.ContainsFunc(s.definitions(), (*statement).hasString):
			parts = ts[i+1:]
		case t.is("+", "%", "&", "..", "<<", interpolation) && (before.class == quoted || after.class == quoted),
			t.is(".") && (before.class == quoted && after.is("$") || after.class == quoted):
			parts = ts[ts.edge(i, -1, ends)+1 : ts.edge(i, 1, ends)]
		}
		inputs = append(inputs, h.inputs(s, parts)...)
	}
	return inputs
}

// inputs returns the names of the values, among some tokens of s, that may be an input
// and went through no remedy. Beside one that did, a value that leads a string is taken
// for its fixed start, as in base + basename(name).
func (h *compiledHazard) inputs(s *statement, ts tokens) (inputs []string) {
	remedied, leads := false, false
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if t.class != name {
			continue
		}
		start := i
		for ts.at(i+1).selects() && ts.at(i+2).class == name {
			i += 2
		}
		switch last := ts[i].text; {
		case ts.isCall(i) && h.harmless.MatchString(last):
			i, remedied = ts.edge(i+2, 1, nil), true
		case start == i && h.isRemedied(s, last):
			remedied = true
		case last == strings.ToUpper(last) && !strings.HasPrefix(last, "_"), ts.at(i+1).is("=", ":"):
		case ts.isCall(i) && (s.file.imports[t.text] || isFormatter(last)):
		default:
			inputs = append(inputs, last)
			leads = !slices.ContainsFunc(ts[:start], func(t token) bool { return t.class == quoted || t.is(",", ")", "+") })
		}
	}
	if remedied && leads {
		return nil
	}
	return inputs
}

// isRemedied reports whether the latest statement that sets a variable gives it
// the result of a remedy.
func (h *compiledHazard) isRemedied(s *statement, variable string) bool {
	for _, d := range s.definitions() {
		if set, value := d.tokens.assignment(); set == variable {
			open := slices.IndexFunc(value, token.opens)
			return open > 0 && h.harmless.MatchString(value[open-1].text) && value.chainStart(open-1) == 0 &&
				!slices.ContainsFunc(value[min(value.edge(open+1, 1, nil)+1, len(value)):], func(t token) bool { return t.class == name })
		}
	}
	return false
}
