package symbol

import (
	"strings"

	"github.com/samefind/samefind/internal/lex"
)

// A grammar is what the scanner knows of a language.
type grammar struct {
	// recognise tells what a statement defines.
	recognise func(*scanner, statement, scope) definition
	words     map[string]role
	// wordLengths has, by first byte, a bit for the length of each of the words. It rules
	// out most names faster than the map does.
	wordLengths [256]uint16
	// isWord marks the bytes that a word may hold.
	isWord [256]bool
	ending ending
	// arrow, if set, starts a body that is an expression.
	arrow kind

	generics     bool // "<" and ">" may be brackets
	preprocessor bool
	bodiless     bool // any definition may lack a body, not only a method
	indented     bool // a keyword's block ends with its indentation, not with "end"
}

// An ending says whether a line break ends a statement.
type ending uint8

const (
	never        ending = iota
	whenComplete        // unless an operator or the indentation carries it on
	always
)

// A role is the set of things that a word does in a language.
type role uint16

const (
	function  role = 1 << iota // a function's name follows
	container                  // a type's or a module's name follows
	property                   // a member's name follows; it is a symbol if it has code
	variable                   // a variable's name follows
	selfNamed                  // the word is a member's whole name
	lastNamed                  // the name ends the header, as in "impl Trait for Name"
	unnamed                    // its block holds definitions, but is no part of their names
	clause                     // the part of a header that holds the name is over
	reserved                   // never a name, though "(...) {" may follow
	label                      // divides a block, and may be outdented
	operator                   // punctuation after it is a name
	literal                    // the braces after it hold a type or a value, not a body
	opens                      // opens a block that "end" closes
	modifies                   // opens such a block only where a statement can start
	closes                     // "end"

	defines = function | container | property | selfNamed | lastNamed
)

var grammars = withLengths(map[lex.Language]*grammar{
	lex.C: {
		recognise: (*scanner).cDefinition, isWord: letters("$~"), generics: true, preprocessor: true,
		words: roles(map[role]string{
			container: "class struct union enum namespace",
			reserved: "if for while switch catch return sizeof noexcept throw decltype alignas final requires " +
				"__attribute__ __attribute __declspec",
			clause:   "requires",
			label:    "case default public private protected slots signals Q_SLOTS Q_SIGNALS",
			operator: "operator",
		}),
	},
	lex.CSharp: {
		recognise: (*scanner).signature, isWord: letters("~@"), arrow: fatArrow,
		generics: true, preprocessor: true,
		words: roles(map[role]string{
			container: "class struct interface enum record",
			unnamed:   "namespace",
			reserved: "if else for foreach while switch catch when using lock fixed return throw new is with " +
				"await delegate do try finally",
			clause:   "where",
			label:    "case default",
			operator: "operator",
		}),
	},
	lex.Go: {
		recognise: (*scanner).goDefinition, isWord: letters(""), ending: whenComplete, bodiless: true,
		words: roles(map[role]string{function: "func", container: "type", literal: "struct interface", label: "case default"}),
	},
	lex.Java: {
		recognise: (*scanner).signature, isWord: letters("$"), generics: true,
		words: roles(map[role]string{
			container: "class interface enum record",
			reserved:  "if else for while switch try catch finally return throw new assert do yield",
			clause:    "extends implements permits throws",
			label:     "case default",
		}),
	},
	lex.JavaScript: script,
	lex.Kotlin: {
		recognise: (*scanner).keyworded, ending: whenComplete, arrow: '=', isWord: letters(""), generics: true, bodiless: true,
		words: roles(map[role]string{
			function:  "fun",
			container: "class interface object",
			property:  "val var",
			selfNamed: "init constructor",
			clause:    "where else catch finally",
		}),
	},
	lex.PHP: {
		recognise: (*scanner).keyworded, isWord: letters(`$\`),
		words: roles(map[role]string{
			function:  "function",
			container: "class interface trait enum",
			clause:    "extends implements",
			label:     "case default",
		}),
	},
	lex.Python: {
		recognise: (*scanner).keywordBlock, ending: always, indented: true, isWord: letters(""),
		words: roles(map[role]string{function | opens: "def", container | opens: "class"}),
	},
	lex.Ruby: {
		recognise: (*scanner).keywordBlock, ending: always, isWord: letters("$@?!"),
		words: roles(map[role]string{
			function | opens:  "def",
			container | opens: "class module",
			opens:             "do begin case for",
			opens | modifies:  "if unless while until",
			closes:            "end",
			clause:            "then else do begin and or not",
			label:             "else elsif when in rescue ensure private protected public",
		}),
	},
	lex.Rust: {
		recognise: (*scanner).keyworded, generics: true, isWord: letters(""),
		words: roles(map[role]string{
			function:  "fn macro_rules",
			container: "struct enum union trait mod",
			lastNamed: "impl",
			reserved:  "if for while match let",
			clause:    "where",
		}),
	},
	lex.Shell: {
		recognise: (*scanner).shellFunction, ending: whenComplete, isWord: letters("$-:.+/@"),
		words: roles(map[role]string{function: "function"}),
	},
	lex.Swift: {
		recognise: (*scanner).keyworded, ending: whenComplete, isWord: letters("$"), generics: true,
		words: roles(map[role]string{
			function | operator: "func",
			container:           "class struct enum protocol extension actor",
			property:            "var",
			selfNamed:           "init deinit subscript",
			reserved:            "if guard for while switch let",
			clause:              "where throws rethrows",
			label:               "case default",
		}),
	},
	lex.TypeScript: script,
})

var script = &grammar{
	recognise: (*scanner).scriptDefinition, ending: whenComplete, isWord: letters("$#"), arrow: fatArrow, generics: true,
	words: roles(map[role]string{
		function:  "function",
		container: "class interface enum namespace module type",
		variable:  "const let var",
		reserved:  "if for while switch catch with await function",
		clause:    "extends implements as satisfies instanceof in",
		literal:   "extends as satisfies is keyof",
		label:     "case default",
	}),
}

func withLengths(grammars map[lex.Language]*grammar) map[lex.Language]*grammar {
	for _, g := range grammars {
		for word := range g.words {
			g.wordLengths[word[0]] |= lengthBit(len(word))
		}
	}
	return grammars
}

func lengthBit(length int) uint16 { return 1 << (length % 16) }

func roles(lists map[role]string) map[string]role {
	words := map[string]role{}
	for r, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] |= r
		}
	}
	return words
}

// letters marks letters, digits, "_", all that is not ASCII, and the bytes of more.
func letters(more string) (isWord [256]bool) {
	for c := range isWord {
		isWord[c] = lex.IsWord(byte(c)) || strings.IndexByte(more, byte(c)) >= 0
	}
	return isWord
}
