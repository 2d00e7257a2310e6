package secret_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/secret"
)

// marked returns text without the «» around its secrets, and as it should be masked.
func marked(text string) (plain, masked string) {
	for i, piece := range strings.Split(strings.ReplaceAll(text, "»", "«"), "«") {
		if plain += piece; i%2 == 1 {
			piece = secret.Mask + strings.Repeat("\n"+secret.Mask, strings.Count(piece, "\n"))
		}
		masked += piece
	}
	return plain, masked
}

const (
	keyBody = "MIIBmadeUp7Kq2Lr9Xw4Tz1Vb8Nc5Hs6Yd0/aB+c\nQw3eR5tY7uI9oP1aS2dF4gH6jK8lZ0xC\nab=="
	dashes  = "-----"
)

func TestCode(t *testing.T) {
	for path, sources := range map[string][]string{
		"a.py": {
			`DB_PASS = "«swordfish»"`, `password: str = '«correct horse»'`, `SECRET_KEY = b"«dev»"`, `connect(user="app", passwd="«marlin»")`,
			`app.config['SECRET_KEY'] = '«marlin»'`, `if password == "«marlin»":`, "PASSWORD = (\n    \"«marlin»\"\n)", `PW = """«marlin»"""`,
			`os.getenv("DB_PASSWORD", "«hunter2»")`, `url = "postgres://app:«p@ss»@db/x"`, `x = 1  # key «madeUp7Kq2Lr9Xw4Tz1»`, `PASSWORD = «482913»`,
			"PW = '«hunter2»'\nlogin('«hunter2»')", `run("CREATE USER a IDENTIFIED BY '«marlin»'")`, `body = "{\"password\": \"«marlin»\"}"`,
			`password = os.environ["DB_PASSWORD"]`, `password = input("Password: ") + "x"`, `connect(password=typed)`, `PASSWORD_FIELD = "pw"`,
			`token = "identifier"`, `password = f"{prefix}{suffix}"`, `digest = sha256(password2).hexdigest()`, `key = "user_id"`, `PASSWORD = ""`,
			`if line == "` + dashes + `BEGIN PRIVATE KEY` + dashes + `": read_until("` + dashes + `END")`,
		},
		"a.go": {
			`apiKey := "«marlin»"`, "const password string = `«marlin»`", `Config{Password: "«marlin»"}`, `h.Set("Authorization", "Bearer «0a1b2c3d4e5f60718293»")`,
			"Password string `json:\"password\"`", `errors.New("invalid password: " + name + "!")`, `const commit = "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567"`,
			`func TestParseUTF8ToV2(t *testing.T)`, `const envToken = "API_TOKEN"`, "// Auth:\n// MCPAuthTypeOAuth2PKCE is one",
		},
		"A.java":     {`ds.setPassword("«marlin»");`, `if (password.equals("«hunter2»"))`, `String url = "Server=db;Password=«marlin»;Timeout=3";`},
		"a.js":       {`session({ secret: '«keyboard cat»' })`, `const pw = process.env.DB_PASSWORD || '«hunter2»'`, "const password = `${a}`"},
		"a.rs":       {`const PASSWORD: &'static str = "«marlin»";`},
		"a.cs":       {`public string Password { get; set; } = "«marlin»";`},
		"a.tf":       {"variable \"db_password\" {\n  default = \"«marlin»\"\n}"},
		"a.c":        {`#define PASSWORD "«marlin»"`, `char password[] = "«marlin»";`},
		"a.php":      {`$db = ['password' => '«marlin»'];`, `define('DB_PASSWORD', '«hunter2»');`},
		"a.json":     {`{"user": "app", "password": "«marlin»"}`, `{"integrity": "sha512-Qw3eR5tY7uI9oP1aS2/dF4gH6jK8lZ0xCQw3eR5tY=="}`},
		".env":       {"PW=«a&b;c»\r\nHOST=db1234", `export API_TOKEN="«marlin»"`, "AWS=«wJa1rXUt7nFEMI/K7MDENG/bPxRfiCYmadeUpKEY»", "PW=$OTHER", "PW=", "# the password is required"},
		"a.yml":      {"password: «correct horse» # old", "- name: DB_PASSWORD\n  value: «marlin»", "password: «bWFybGlu=»", "password: |\n  «marlin»", "password: ${{ secrets.PW }}", "password:\n  type: string", "secret: true", "GH_TOKEN: ${{ secrets.STAGE1_TOKEN }}"},
		"Dockerfile": {"ENV API_KEY «marlin»", "RUN login --password «marlin» --quiet", "RUN login --password-stdin registry"},
		"redis.conf": {"requirepass «marlin»"},
		"a.xml":      {"<password>«marlin»</password>", `<add key="Password" value="«hunter2»"/>`},
		"a.sh":       {`PGPASSWORD=«marlin» psql`, `curl https://a:«marlin»@example.com`, `PASSWORD=$(cat file)`, `cd "$PWD"`, `: "${DB_PASSWORD:-«marlin»}"`},
		"a.pem":      {dashes + "BEGIN RSA PRIVATE KEY" + dashes + "\n«" + keyBody + "»\n" + dashes + "END RSA PRIVATE KEY" + dashes, dashes + "BEGIN PRIVATE KEY" + dashes + "\n«" + keyBody + "»"},
		"a.md":       {"Log in with the password «hunter2».", "Password: the one that you chose", "Use «ghp_madeupmadeupmadeup»"},
	} {
		for _, source := range sources {
			plain, want := marked(source)
			assert.Equal(t, want, secret.Code(path, plain), path)
			assert.Equal(t, want, secret.Code(path, want), "masking again changes nothing")
		}
	}
}

func TestFindings(t *testing.T) {
	const labelled, other = "CWE-798", "security"
	for _, test := range []struct {
		reason, path, source string
		line                 int
		rule, text           string
	}{
		{"any wording", "a.py", `DB_PASS = "swordfish"`, 1, other, "Rotate «swordfish»."},
		{"a line off", "a.py", "DB_PASS = 'swordfish'\n\nrun()", 3, other, "Weak password: «swordfish»"},
		{"far off", "a.py", "DB_PASS = 'hunter2'" + strings.Repeat("\n", 40), 30, other, "Exposed: admin/«hunter2»"},
		{"no line", "a.py", "DB_PASS = 'swordfish'", 0, other, "The password «swordfish» is in the code"},
		{"cut short", "a.py", "X = 'Zq8vN2xLp4TrAb'", 1, other, "Move «Zq8vN2xL»… away"},
		{"a nameless argument", "a.go", `login(user, "swordfish")`, 1, labelled, "Rotate «swordfish», which login takes"},
		{"an argument a line off", "a.go", "login(\n\t`swordfish`)", 1, labelled, "Rotate «swordfish»"},
		{"a bare setting", "Dockerfile", "ENV PIN swordfish", 1, labelled, "Rotate «swordfish» in ENV PIN"},
		{"a file that is the secret", "token", "swordfish\n", 1, labelled, "Rotate «swordfish»"},
		{"no source", "", "", 1, labelled, "Don't commit admin/«admin123», '«marlin»', «P@ssword» or password «482913»; it's in `config.load`"},
		{"no source, in code", "", "", 1, labelled, "It has `«marlin»`, KEY = «swordfish», the login admin/«admin» and\n```\n«hunter»\n```"},
		{"a key with signs", "a.py", "SECRET_KEY = 'a%s7k$(q2x!m9w3z'", 1, other, "Rotate «a%s7k$(q2x!m9w3z»"},
		{"a value like a variable", "a.py", "X = 'OPEN_SESAME'", 1, labelled, "Rotate '«OPEN_SESAME»', and read `config`"},
		{"no source and no label", "", "", 1, other, "Password '«marlin»' is weak: rotate «marlin» and «Zq8vN2xLp4Tr»"},
		{"text and code agree", "a.py", `login("app", "swordfish")`, 1, other, "Weak password: «swordfish». Rotate «swordfish» of app"},
		{"text and code agree on a part", "a.sh", "mysql -uroot -phunter2", 1, other, "«hunter2» is the root password"},
		{"text and code agree on a word", ".pgpass", "db:5432:shop:app:schwertfüsch", 1, other, "Weak password: «schwertfüsch»"},
		{"a URL", "", "", 0, other, "Connects to postgres://app:«marlin»@db"},

		{"ordinary words", "a.py", "tx.commit('foreign')", 1, other, "Committed before the 'foreign' key check; unexpected token 'else'"},
		{"a literal in a phrase", "a.py", `if action == "reset":`, 1, other, "The password reset is not rate-limited"},
		{"a comment's word", "a.py", "save(pw)  # hashed", 1, other, "The password is hashed twice"},
		{"a method", "", "", 1, other, "It reads credentials (Store#load) twice"},
		{"a query", "", "", 1, other, `WHERE password='" + typed + "' is injectable, as is fetch(url, {credentials: 'include'})`},
		{"a neighbour's value", "a.py", "HOST = 'database'\nPW = 'swordfish'", 1, labelled, "The database password is «swordfish»"},
		{"a password that is a word of the topic", "a.py", "PW = 'password'", 1, labelled, "Hard-coded password '«password»'"},
		{"a password that is a name too", "a.yml", "postgres:\n  POSTGRES_PASSWORD: postgres", 2, other, "The postgres service has password: «postgres»"},
		{"another topic nearby", "a.py", "login(password='wrong')\nassert code == 200", 2, other, "The wrong status is expected"},
		{"names and standards", "a.py", "oauth2Client1.DB_PASS = 'x1y2z3'", 1, "S105", `"DB_PASS" of oauth2Client1: use SHA256, base64 or os.getenv("database") (CWE-798, line 12)`},
	} {
		plain, want := marked(test.text)
		f := finding.Finding{Location: finding.Location{Path: test.path, Line: test.line}, RuleID: test.rule, Title: plain, Body: plain, Suggestion: plain}
		run := finding.Run{Findings: []finding.Finding{f}}
		masked, _ := secret.Findings([]finding.Run{run}, func(path string, _ finding.Side) *secret.File {
			if path == "" {
				return nil
			}
			return secret.NewFile(path, []byte(test.source))
		})
		assert.Equal(t, []string{want, want, want}, []string{masked[0].Title, masked[0].Body, masked[0].Suggestion}, test.reason)
		assert.Equal(t, want != plain, secret.IsMasked(masked[0].Suggestion), test.reason)
		assert.Equal(t, f, run.Findings[0], "the input is not modified")
	}
}

func FuzzMasking(f *testing.F) {
	f.Add("a.py", "PW = 'hunter2' # a://b:c@d", "password: `x` "+dashes+"BEGIN PRIVATE KEY"+dashes+keyBody)
	f.Add(".env", "PW=\"a\\\nkey: |\n b <c>d</c>", "'a' token=\\\"b")
	f.Fuzz(func(t *testing.T, path, source, text string) {
		assert.Equal(t, strings.Count(source, "\n"), strings.Count(secret.Code(path, source), "\n"))
		file, at := secret.NewFile(path, []byte(source)), finding.Location{Path: path, Line: 1}
		assert.False(t, file.Digest(at, false).ChangedSince(file.Digest(at, false)))
		run := finding.Run{Findings: []finding.Finding{{Location: at, RuleID: "secret", Title: text}}}
		_, set := secret.Findings([]finding.Run{run}, func(string, finding.Side) *secret.File { return file })
		set.Text(file.Symbol(text, at, true))
	})
}
