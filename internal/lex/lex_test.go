package lex_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/lex"
)

// In these sources «» stand around each comment, and ‹› around each string.
var cases = []struct{ reason, path, marked string }{
	{"comment marks in strings, and quotes in comments", "a.go", "x := ‹\"//\\\"\"› + ‹`\\`› «// it's»\n«/* \" */» ‹'\"'›"},
	{"an unclosed string ends with its line", "a.java", "s = ‹\"abc›\n«// c»"},
	{"an unclosed comment ends with the file", "a.c", "x «/* a\nb»"},
	{"a backslash continues a string", "a.c", "‹\"a\\\n// b\"› «// c»"},
	{"C++ raw string", "a.cpp", "R‹\"x(\")\" // \n)x\"› «// c»"},
	{"a name that ends in R opens no raw string", "a.c", `ERROR‹"("› «// c»`},
	{"digit separator, and prose in the preprocessor", "a.h", "1'000 «// c»\n#error don't «// d»"},
	{"C# verbatim", "a.cs", `‹@"a\"› + ‹$@"b""//"› «// c»`},
	{"C# interpolation", "a.cs", `‹$"{{a›{f(‹"}"›)}‹"› «// c»`},
	{"C# raw string", "a.cs", `$‹""""a"""//""""› «// c»`},
	{"Java text block", "a.java", "‹\"\"\"\n\" // a\n\"\"\"› «// c»"},
	{"template literals nest, and hold code", "a.ts", "‹`a // $›{f({b: ‹`$›{c}‹`›} «/* d */»)}‹ e`›"},
	{"regular expression or division", "a.js", `x = ‹/[/"]\//›g; y = a / b / c; z = i++ / 2 «// c»`},
	{"regular expression after a keyword and a comment", "a.js", `return «/* a */» ‹/'/›.test(s) «// c»`},
	{"JSX text is no code", "a.jsx", "x = <a b=‹\"\\\"› «// c»\n>‹Don't // go› {y «/* d */»}<br/></a> «// e»"},
	{"type parameters are no JSX", "a.tsx", "f = <T,>(a) => a < b; g = <T>(a) => 1 «// c»"},
	{"a TypeScript cast is no JSX", "a.ts", "x = <any>y «// c»"},
	{"Kotlin nests comments, and raw text may end in a quote", "a.kt", `«/* /* */ */» ‹"""\"a""""› ‹"$›{‹"b"›}‹"› «// c»`},
	{"PHP is text outside its tags", "a.php", "‹it's # a ›<?php «# b »‹?> // c <?›php #[A] «// d»"},
	{"PHP heredoc", "a.php", "<?php f(‹<<<'A'›\n‹ // AB\n AB\n A›); «// c»"},
	{"Python", "a.py", "‹'''it's\n# a'''› r‹'\\''› «# c»"},
	{"Ruby interpolation", "a.rb", `‹"#›{h[‹"#"›]}‹"› «# c»`},
	{"Ruby percent literals and modulo", "a.rb", "x = ‹%w[a [#] ']› + a % b «# c»\ny << ‹%{\n# d}›"},
	{"Ruby regular expressions and division", "a.rb", "split ‹/#'/›\na / b «# c /»\ndef /(o) «# d»"},
	{"Ruby characters and globals", "a.rb", `x = ‹?"› + $' «# c»`},
	{"two Ruby heredocs on a line", "a.rb", "f(‹<<~A›, ‹<<'B'›) «# c»\n‹  # a\n  A›\n‹it's\nB›\nlist <<item «# d»"},
	{"Ruby block comments", "a.rb", "«=begin\nit's\n=end»\nx\n«__END__\n\"»"},
	{"Rust lifetimes and raw strings", "a.rs", `fn f<'a>(x: &'a str) { ‹'"'›; ‹'\''›; ‹'é'›; r#‹"\" // "#› } «/* /* */ */»`},
	{"a shell's hash starts a comment only at a word", "a.sh", `echo $# ${#a} a#b \' ‹'\'› ‹$'\''› «# c»`},
	{"shell substitution", "a.sh", `‹"$›(f ‹"#"›)‹"› «# c»`},
	{"shell heredoc, shift and here-string", "a.sh", "cat ‹<<-EOF› «# c»\n‹\t# it's\n\tEOF›\n$((a << b)) <<< x\n«# d»"},
	{"Swift", "a.swift", `‹#"\"#› ‹"\›(f(‹")"›))‹"› #if «// c»`},
	{"YAML quotes count only at the start of a value", "a.yml", "a: it's «# c»\nb: ‹'it''s # no'›\nd: x#y"},
	{"YAML block scalar", "a.yaml", "- run: | «# c»\n‹    # a\n\n    b›\n  «# d»\n  e: a > b"},
	{"TOML", "a.toml", `a = ‹'\'› «# c»`},
	{"SQL", "a.sql", "select ‹'--\\'› «-- c»"},
	{"Lua", "a.lua", "‹[=[ ]] -- ]=]› «--[[ a\n]]» t[1] «-- c»"},
	{"Terraform", "a.tf", "a = ‹<<EOT›\n‹# b\nEOT›\n«# c»"},
	{"CSS has no line comments", "a.css", "url(//a) «/* c */»"},
	{"markup holds scripts", "a.vue", "<p a=‹\"<!--\"›>it's // a</p>«<!-- b -->»<script>‹'<!--'› «// c»</script>"},
	{"a Markdown heading is no comment", "a.md", "# a\n// b\n<!-- c -->"},
	{"plain text", "docs/README", "# a"},
	{"known by name", `dir\Dockerfile`, "FROM a «# c»\nRUN b // d"},
	{"known by its interpreter", "bin/run", "«#!/usr/bin/env -S python3.12 -u»\na // b"},
	{"unknown", "a.xyz", "it's http://a#b ‹\"# s\"› «// c»\n«# d»"},
}

var unmark = strings.NewReplacer("«", "", "»", "", "‹", "", "›", "")

func mark(path, src string) string {
	var out strings.Builder
	end := 0
	for _, r := range lex.Regions(path, []byte(src)) {
		format := map[lex.Kind]string{lex.Comment: "%s«%s»", lex.String: "%s‹%s›"}[r.Kind]
		fmt.Fprintf(&out, format, src[end:r.Start], src[r.Start:r.End])
		end = r.End
	}
	return out.String() + src[end:]
}

func TestRegions(t *testing.T) {
	for _, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			assert.Equal(t, c.marked, mark(c.path, unmark.Replace(c.marked)))

			windows := strings.ReplaceAll(c.marked, "\n", "\r\n")
			assert.Equal(t, windows, mark(strings.ToUpper(c.path), unmark.Replace(windows)), "with CRLF and in capitals")
		})
	}
}

func TestDeepNestingKeepsTheStackSmall(t *testing.T) {
	for path, open := range map[string]string{"a.js": "`${", "a.jsx": "<a b={", "a.rb": `"#{`, "a.sh": `"$(`, "a.rs": "/*"} {
		src := bytes.Repeat([]byte(open), 200_000)
		requireOrdered(t, src, lex.Regions(path, src))
	}
}

func FuzzRegions(f *testing.F) {
	for _, c := range cases {
		f.Add(c.path, []byte(unmark.Replace(c.marked)))
	}
	f.Fuzz(func(t *testing.T, path string, src []byte) {
		requireOrdered(t, src, lex.Regions(path, src))
	})
}

func requireOrdered(t *testing.T, src []byte, regions []lex.Region) {
	t.Helper()
	end := 0
	for _, r := range regions {
		if r.Start < end || r.End <= r.Start || r.End > len(src) {
			require.Failf(t, "region out of place", "%v after %d in %d bytes", r, end, len(src))
		}
		end = r.End
	}
}

func ExampleRegions() {
	src := []byte(`url = "https://example.com/#top"  # the landing page`)
	for _, r := range lex.Regions("site.py", src) {
		fmt.Println(r.Kind == lex.Comment, string(src[r.Start:r.End]))
	}
	// Output:
	// false "https://example.com/#top"
	// true # the landing page
}

func TestHasSymbols(t *testing.T) {
	for path, want := range map[string]bool{"a.go": true, "A.TSX": true, "a.yml": true, "a.ini": false, "Dockerfile": false, "key.pem": false} {
		assert.Equal(t, want, lex.HasSymbols(path), path)
	}
}
