package subject

import "slices"

// assignment returns the variable that a statement sets, if any, and its value.
func (ts tokens) assignment() (variable string, value tokens) {
	if ts.at(1).selects() && len(ts) > 2 && ts.callsFormatter(2) {
		return ts[0].text, ts[2:] // as in builder.append(value)
	}
	at := ts.edge(0, 1, token.assigns)
	if !ts.at(at).assigns() || ts.at(at-2).selects() {
		return "", nil
	}
	if typed := slices.IndexFunc(ts[:at], func(t token) bool { return t.is(":", ",") }); typed > 0 {
		return ts[typed-1].text, ts[at+1:]
	}
	return ts.at(at - 1).text, ts[at+1:]
}

// findDefinitions returns the nearby earlier statements of its symbol that set a variable
// which s reads, the latest first.
func (s *statement) findDefinitions() (found []*statement) {
	const reach = 30
	read, start := s.tokens, s.file.symbols.At(s.first()).Start
	if _, value := s.tokens.assignment(); value != nil && !read.at(1).is("+=", ".=") {
		read = value
	}
	for _, d := range slices.Backward(s.file.statements(s.index-reach, s.index)) {
		if d.first() < start {
			break
		}
		if set, _ := d.tokens.assignment(); slices.ContainsFunc(read, func(t token) bool { return t.class == name && t.text == set }) {
			found = append(found, d)
		}
	}
	return slices.Clip(found)
}

// findConstants returns, by name, the literal of each variable that is set once and to one.
func (f *file) findConstants() map[string]token {
	constants := map[string]token{}
	for ts := range f.allTokens {
		variable, value := ts.assignment()
		_, again := constants[variable]
		if constants[variable] = (token{}); !again && (value.at(1).class == none || value.at(1).is(";")) {
			constants[variable] = value.at(0)
		}
	}
	return constants
}

// inline returns the statement with its file's constants written out, since to give a
// value a name leaves it what it was.
func (s *statement) inline() *statement {
	ts, set := slices.Clone(s.tokens), 0
	if _, value := s.tokens.assignment(); value != nil {
		set = len(ts) - len(value)
	}
	for i := set; i < len(ts); i++ {
		if literal := s.file.constants()[ts[i].text]; ts[i].class == name && (literal.class == constant || literal.class == quoted) {
			ts[i].text, ts[i].class = literal.text, literal.class
		}
	}
	if slices.Equal(ts, s.tokens) {
		return s
	}
	if inlined := s.file.newStatement(ts, s.index); len(inlined.traits) > 0 {
		return inlined
	}
	return s
}
