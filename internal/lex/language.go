package lex

import (
	"bytes"
	"path"
	"strings"
)

// A Language is a way of writing comments and strings.
type Language uint8

// The languages. Those from C to TypeScript have a grammar in package symbol. Unknown takes
// "#", "//" and "/*" for comments where they start a word.
const (
	Unknown Language = iota
	C                // and C++
	CSharp
	Go
	Java
	JavaScript // with JSX, and TypeScript with JSX
	Kotlin
	PHP
	Python
	Ruby
	Rust
	Shell
	Swift
	TypeScript

	cLike
	config
	css
	elixir
	groovy
	haskell
	hcl
	ini
	json
	lisp
	lua
	markup
	percent
	perl
	powerShell
	prose
	sass
	sql
	toml
	yaml
	languageCount
)

// byName maps extensions, with their dot, and the names of files and interpreters.
var byName = func() map[string]Language {
	index := map[string]Language{}
	for language, names := range map[Language]string{
		C:          ".c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tcc .cu .cuh .ino",
		CSharp:     ".cs .csx",
		Go:         ".go",
		Java:       ".java",
		JavaScript: ".js .jsx .mjs .cjs .tsx node nodejs",
		Kotlin:     ".kt .kts",
		PHP:        ".php .phtml php",
		Python:     ".py .pyi .pyw .bzl python pypy uv",
		Ruby:       ".rb .rake .gemspec .ru gemfile rakefile podfile vagrantfile ruby",
		Rust:       ".rs",
		Shell:      ".sh .bash .zsh .ksh .bashrc .zshrc .profile sh bash zsh ksh dash ash",
		Swift:      ".swift",
		TypeScript: ".ts .mts .cts deno bun tsx ts-node",
		cLike:      ".proto .sol .m .mm .zig .glsl .hlsl",
		config:     ".env .mk .cmake .r .graphql .gql .dockerfile .gitignore dockerfile containerfile makefile cmakelists.txt requirements.txt",
		css:        ".css",
		elixir:     ".ex .exs .jl",
		groovy:     ".groovy .gradle .scala .sbt .dart jenkinsfile",
		haskell:    ".hs .elm",
		hcl:        ".tf .tfvars .hcl",
		ini:        ".ini .cfg .properties .editorconfig",
		json:       ".json .jsonc .json5",
		lisp:       ".lisp .el .clj .cljs .scm",
		lua:        ".lua lua",
		markup:     ".html .htm .xml .xhtml .svg .vue .svelte .xaml .csproj .plist .erb .jsp .ejs",
		percent:    ".erl .hrl .tex",
		perl:       ".pl .pm perl",
		powerShell: ".ps1 .psm1 pwsh",
		prose:      ".md .markdown .mdx .rst .adoc .txt .text .csv .tsv .log .diff .patch readme license notice changelog authors copying contributing",
		sass:       ".scss .sass .less",
		sql:        ".sql",
		toml:       ".toml",
		yaml:       ".yml .yaml",
	} {
		for name := range strings.FieldsSeq(names) {
			index[name] = language
		}
	}
	return index
}()

// IsData reports whether the language nests keys and values, as YAML, JSON and Terraform do.
func (l Language) IsData() bool { return l == yaml || l == json || l == hcl }

// IsProse reports whether files of the language are text for people, and not code.
func (l Language) IsProse() bool { return l == prose }

// HasLabels reports whether a key is followed by labels or "=", as in Terraform, and not by ":".
func (l Language) HasLabels() bool { return l == hcl }

// Detect tells a file's language by its name, in any letter case, or else by its
// "#!" line.
func Detect(file string, src []byte) Language {
	name := strings.ToLower(file[strings.LastIndexAny(file, `/\`)+1:])
	for _, key := range [...]string{name, path.Ext(name)} {
		if language, ok := byName[key]; ok {
			return language
		}
	}
	if command, ok := bytes.CutPrefix(src[:min(len(src), 128)], []byte("#!")); ok {
		command, _, _ = bytes.Cut(command, []byte("\n"))
		for word := range strings.FieldsSeq(string(command)) {
			if language, ok := byName[strings.TrimRight(path.Base(word), "0123456789.")]; ok {
				return language
			}
		}
	}
	return Unknown
}

// HasSymbols reports whether a path alone shows a language whose definitions package symbol
// reads. If not, a symbol's name may be a whole line of source: take care where it is stored.
func HasSymbols(path string) bool {
	language := Detect(path, nil)
	return C <= language && language <= TypeScript || language.IsData()
}
