package subject

import "strings"

// A statement whose brackets stay open ends with the line on which it grows long, or
// else when it has the most tokens.
const (
	longStatement      = 150
	maxStatementTokens = 300
)

// A splitter groups tokens into statements. A statement ends with its line unless, in a
// program, a string or a bracket other than a block's is open, or an operator joins the lines.
type splitter struct {
	isProgram bool
	take      func(tokens)

	current  tokens
	comments tokens // since the current statement began; each is a statement after it
	// isBlock says, for each open bracket, whether statements stand inside it.
	isBlock []bool
}

// place adds a token to the current statement, or starts the next with it.
func (s *splitter) place(t token) {
	if t.class == remark {
		s.comments = append(s.comments, t)
		return
	}
	last := s.current.at(len(s.current) - 1)
	inBrackets := len(s.isBlock) > 0 && !s.isBlock[len(s.isBlock)-1]
	switch newLine := t.line > last.line; {
	case newLine && len(s.current) >= longStatement, len(s.current) >= maxStatementTokens:
		s.isBlock = s.isBlock[:0]
		s.endStatement()
	case !inBrackets && last.is(";"), newLine && (!s.isProgram || !inBrackets && !continuesString(last, t) && !joins(last, t)):
		s.endStatement()
	}
	s.current = append(s.current, t)
	if t.opens() { // A group of declarations is a block too.
		s.isBlock = append(s.isBlock, t.is("{") || last.is("var", "const", "import"))
	} else if t.closes() && len(s.isBlock) > 0 {
		s.isBlock = s.isBlock[:len(s.isBlock)-1]
	}
}

func (s *splitter) endStatement() {
	if len(s.current) > 0 {
		s.take(s.current)
	}
	for i := range s.comments {
		s.take(s.comments[i : i+1])
	}
	s.current, s.comments = s.current[:0], s.comments[:0]
}

// continuesString reports whether a line starts inside the string that the one before left open.
func continuesString(end, start token) bool {
	return start.class == quoted && (end.class == quoted && !endsInQuote(end.text) || end.is(")") && !startsWithQuote(start.text))
}

// joins reports whether an operator joins the end of one line to the start of the next.
func joins(end, start token) bool {
	return end.is("=", ":=", `\`, ".", "+", "%", "&&", "||") || start.is(".", "?.", "+", "%", "&&", "||", interpolation)
}

func isQuote(c rune) bool { return c == '"' || c == '\'' || c == '`' }

func startsWithQuote(text string) bool { return isQuote(rune(text[0])) }

// endsInQuote reports whether a line of a string is its last. A line of quotes alone may
// be its first.
func endsInQuote(text string) bool {
	return isQuote(rune(text[len(text)-1])) && strings.TrimFunc(text, separatesWords) != ""
}
