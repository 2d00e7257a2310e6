package lex

import "sync"

// Forms that several languages share.
var (
	slashes    = comment("//", "")
	slashStar  = comment("/*", "*/")
	hash       = comment("#", "")
	dashes     = comment("--", "")
	wordHash   = hash.when(startsWord)
	shebang    = comment("#!", "").when(startsFile)
	double     = quoted(`"`)
	single     = quoted(`'`)
	triple     = quoted(`"""`).long()
	tripleOne  = quoted(`'''`).long()
	character  = single.when(isCharacter)
	template   = quoted("`").long().interpolates("${")
	jsRegexp   = special("/", (*scanner).regexp).when(wantsValue)
	backslash  = inert(`\`, 2)
	hereText   = special("\n", (*scanner).heredocText)
	wordDouble = double.when(followsNoWord) // where bare text may hold an apostrophe
	wordSingle = single.when(followsNoWord)
)

// syntaxes builds a language's table when it is first read.
var syntaxes [languageCount]func() *syntax

// The table is filled here because it refers to itself: markup holds scripts.
func init() {
	for language, forms := range [languageCount][]form{
		Unknown: {wordHash, slashes.when(startsWord), slashStar.when(startsWord), wordDouble, wordSingle},
		C:       {slashes, slashStar, special(`"`, (*scanner).cppRaw), double, character},
		CSharp: {
			slashes, slashStar, special(`"""`, (*scanner).csharpRaw),
			special(`@`, (*scanner).verbatim), special(`$@`, (*scanner).verbatim),
			delimited(`$"`, `"`).escaped().interpolates("{").when(notTriple), double, character,
		},
		Go:   {slashes, slashStar, double, single, raw("`").long()},
		Java: {slashes, slashStar, triple, double, character},
		JavaScript: {
			shebang, slashes, slashStar, double, single, template, jsRegexp,
			special("<", (*scanner).jsx).when(opensJSX),
		},
		Kotlin: {
			shebang, slashes, slashStar.nested(), special(`"""`, (*scanner).kotlinRaw),
			double.interpolates("${"), character, raw("`"),
		},
		PHP: {
			special("//", (*scanner).phpComment), inert("#[", 2),
			special("#", (*scanner).phpComment), slashStar, double.long(), single.long(),
			special("<<<", (*scanner).heredoc), hereText, delimited("?>", "<?").long(),
		},
		Python: {hash, triple, tripleOne, double, single},
		Ruby: {
			hash, comment("=begin", "\n=end").when(startsLine),
			comment("__END__", "\x00").when(startsLine), double.long().interpolates("#{"),
			single.long(), quoted("`").long().interpolates("#{").when(notMethodName), inert("$", 2),
			special("?", (*scanner).rubyCharacter),
			quoted("/").long().interpolates("#{").when(wantsArgument),
			special("%", (*scanner).percentLiteral).when(wantsArgument),
			special("<<", (*scanner).heredoc).when(opensRubyHeredoc), hereText,
		},
		Rust: {slashes, slashStar.nested(), special(`"`, (*scanner).rustRaw), double.long(), character},
		Shell: {
			wordHash, backslash, double.long().interpolates("$("),
			delimited("$'", "'").escaped().long(), raw("'").long(), inert("<<<", 3),
			special("<<", (*scanner).heredoc).when(outsideArithmetic), hereText,
		},
		Swift: {
			slashes, slashStar.nested(), special("#", (*scanner).swiftRaw),
			triple.interpolates(`\(`), double.interpolates(`\(`), raw("`"),
		},
		TypeScript: {shebang, slashes, slashStar, double, single, template, jsRegexp},
		cLike:      {slashes, slashStar, double, single},
		config:     {wordHash, wordDouble, wordSingle},
		css:        {slashStar, double, single},
		elixir:     {hash, triple, double.long().interpolates("#{"), character},
		groovy:     {shebang, slashes, slashStar, triple, tripleOne, double.interpolates("${"), wordSingle},
		haskell:    {dashes, comment("{-", "-}").nested(), double, character},
		hcl: {
			hash, slashes, slashStar, double.interpolates("${"), special("<<", (*scanner).heredoc),
			hereText,
		},
		ini:  {wordHash, comment(";", "").when(startsWord), wordDouble},
		json: {slashes, slashStar, double, single},
		lisp: {comment(";", ""), backslash, double.long()},
		lua: {
			shebang, special("--[", (*scanner).luaLong), dashes, special("[", (*scanner).luaLong),
			double, single,
		},
		markup: {
			comment("<!--", "-->"), delimited("<![CDATA[", "]]>").long(),
			embedded("script", TypeScript), embedded("style", sass),
			raw(`"`).long().when(followsEquals), raw("'").long().when(followsEquals),
		},
		percent: {comment("%", ""), backslash, double},
		perl: {
			wordHash, comment("=pod", "\n=cut").when(startsLine),
			comment("=head", "\n=cut").when(startsLine), backslash, double, wordSingle,
			special("<<", (*scanner).heredoc).when(opensRubyHeredoc), hereText,
		},
		powerShell: {
			comment("<#", "#>"), wordHash, delimited(`@"`, "\n\"@").long(),
			delimited("@'", "\n'@").long(), raw(`"`), raw("'"),
		},
		prose: {},
		sass:  {slashes.when(startsWord), slashStar, double, single},
		sql:   {dashes, slashStar, raw("'").long(), raw(`"`)},
		toml:  {hash, triple, raw("'''").long(), double, raw("'")},
		yaml: {
			wordHash, double.long().when(startsScalar),
			special("'", (*scanner).yamlQuoted).when(startsScalar),
			special("|", (*scanner).blockScalar).when(startsScalar),
			special(">", (*scanner).blockScalar).when(startsScalar),
		},
	} {
		syntaxes[language] = sync.OnceValue(func() *syntax {
			table := new(syntax)
			for _, f := range forms {
				table[f.open[0]] = append(table[f.open[0]], f)
			}
			return table
		})
	}
}

func comment(open, end string) form {
	return form{open: open, literal: literal{kind: Comment, close: end, multiline: true}}
}

func delimited(open, end string) form {
	return form{open: open, literal: literal{kind: String, close: end}}
}

func raw(quote string) form    { return delimited(quote, quote) }
func quoted(quote string) form { return raw(quote).escaped() }

func special(open string, read func(*scanner)) form { return form{open: open, read: read} }

// inert is code of a fixed width that would otherwise seem to open something.
func inert(open string, width int) form {
	return special(open, func(s *scanner) { s.pos = min(s.pos+width, len(s.src)) })
}

func (f form) escaped() form                      { f.escapes = true; return f }
func (f form) long() form                         { f.multiline = true; return f }
func (f form) nested() form                       { f.nests = f.open; return f }
func (f form) interpolates(open string) form      { f.code = open; return f }
func (f form) when(only func(*scanner) bool) form { f.only = only; return f }
