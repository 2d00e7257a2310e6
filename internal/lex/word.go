package lex

// IsWord reports whether a byte can be part of a name. Stored hashes depend on it.
func IsWord(c byte) bool { return wordBytes[c] }

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || '0' <= c && c <= '9' || c >= 0x80
	}
	return table
}()

// A Class says what a word of code is.
type Class uint8

// The classes.
const (
	Name Class = iota
	Number
	Constant
	Keyword
)

// ClassOf files a word of code. One list serves every language: a word that is a
// keyword in some is a poor name in the rest. Stored hashes depend on it.
func ClassOf[T string | []byte](word T) Class {
	if '0' <= word[0] && word[0] <= '9' {
		return Number
	}
	switch string(word) {
	case "true", "false", "True", "False", "null", "nil", "None", "NULL", "nullptr", "undefined":
		return Constant
	case "_", "and", "as", "assert", "async", "await", "break", "case", "catch", "class", "const", "continue", "def", "defer",
		"del", "do", "elif", "else", "except", "final", "finally", "fn", "for", "from", "fun", "func", "function", "go",
		"if", "import", "in", "is", "lambda", "let", "new", "not", "or", "private", "protected", "public", "raise",
		"return", "self", "static", "switch", "this", "throw", "try", "unless", "val", "var", "void", "while", "with", "yield":
		return Keyword
	}
	return Name
}
