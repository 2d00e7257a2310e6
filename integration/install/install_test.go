// Package install_test holds install.sh and action.yml to what GoReleaser makes.
package install_test

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
)

const (
	moduleRoot = "../.."
	tag        = "v1.2.3"
	commit     = "0123456789abcdef0123456789abcdef01234567"
	archive    = "samefind_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"
)

// standIn takes the place of the command, which would take minutes to build.
var standIn = fstest.MapFS{
	"LICENSE": {Data: []byte("terms\n")},
	"go.mod":  {Data: []byte("module github.com/samefind/samefind\n")},
	"cmd/samefind/main.go": {Data: []byte(`package main

var release = "from source"

func main() { println("samefind", release) }
`)},
}

func run(dir string, env []string, program string, args ...string) (string, error) {
	call := exec.Command(program, args...)
	call.Dir, call.Env = dir, append(os.Environ(), env...)
	out, err := call.CombinedOutput()
	return string(out), err
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

// snapshot returns the files of a release of standIn, for this machine alone.
func snapshot(t *testing.T) map[string]string {
	goreleaser := os.Getenv("SAMEFIND_TEST_GORELEASER")
	if goreleaser == "" {
		t.Skip("set SAMEFIND_TEST_GORELEASER to the path of goreleaser")
	}
	var config map[string]any
	require.NoError(t, yaml.Load([]byte(read(t, moduleRoot, ".goreleaser.yaml")), &config))
	build := config["builds"].([]any)[0].(map[string]any)
	build["goos"], build["goarch"] = []string{runtime.GOOS}, []string{runtime.GOARCH}
	config["snapshot"] = map[string]string{"version_template": strings.TrimPrefix(tag, "v")}
	narrowed, err := yaml.Dump(config)
	require.NoError(t, err)

	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, standIn))
	require.NoError(t, os.WriteFile(filepath.Join(dir, ".goreleaser.yaml"), narrowed, 0o600))
	out, err := run(dir, nil, goreleaser, "release", "--snapshot")
	require.NoError(t, err, out)
	return map[string]string{archive: read(t, dir, "dist", archive), "checksums.txt": read(t, dir, "dist", "checksums.txt")}
}

// serve returns the variables that lead to a server with these files, and to no other.
func serve(t *testing.T, prefix string, files map[string]string) []string {
	served := fstest.MapFS{}
	for name, data := range files {
		served[prefix+"/"+name] = &fstest.MapFile{Data: []byte(data)}
	}
	server := httptest.NewServer(http.FileServerFS(served))
	t.Cleanup(server.Close)
	return []string{
		"SAMEFIND_RELEASES=" + server.URL, "no_proxy=*",
		"GOPROXY=" + server.URL, "GONOPROXY=none", "GOSUMDB=off", "GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw",
	}
}

func assertInstalled(t *testing.T, dir, want string) {
	t.Helper()
	out, err := run("", nil, filepath.Join(dir, "samefind"))
	require.NoError(t, err)
	assert.Equal(t, want+"\n", out)
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1, "nothing else is left behind")
}

func TestRelease(t *testing.T) {
	release := snapshot(t)
	dir := filepath.Join(t.TempDir(), "new folder")
	out, err := run(moduleRoot, serve(t, tag, release), "bash", "install.sh", tag, dir)
	require.NoError(t, err, out)
	assertInstalled(t, dir, "samefind "+tag)

	for name, test := range map[string]struct {
		version string
		files   map[string]string
		want    string
	}{
		"wrong checksum":  {tag, map[string]string{archive: release[archive] + "\x00", "checksums.txt": release["checksums.txt"]}, "but the release lists"},
		"unlisted":        {tag, map[string]string{archive: release[archive], "checksums.txt": ""}, "lists none"},
		"no checksums":    {tag, map[string]string{archive: release[archive]}, "checksums.txt of v1.2.3 was not downloaded"},
		"no archive":      {tag, map[string]string{"checksums.txt": release["checksums.txt"]}, archive + " of v1.2.3 was not downloaded"},
		"no such release": {"v9.9.9", release, "give a commit ID"},
		"no such commit":  {commit, release, "was not built"},
		"a branch":        {"main", release, "must be a release's tag"},
		"no version":      {"", release, "must be a release's tag"},
	} {
		t.Run(name, func(t *testing.T) {
			out, err := run(moduleRoot, serve(t, tag, test.files), "bash", "install.sh", test.version, dir)
			require.Error(t, err)
			assert.Contains(t, out, test.want)
			assertInstalled(t, dir, "samefind "+tag)
		})
	}

	t.Run("through the action", func(t *testing.T) { testAction(t, release) })
}

// The runner's part, the cache and the expressions, is played by variables.
func testAction(t *testing.T, release map[string]string) {
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	require.NoError(t, yaml.Load([]byte(read(t, moduleRoot, "action.yml")), &action))
	var script strings.Builder
	for _, step := range action.Runs.Steps {
		script.WriteString(step.Run)
	}
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "path")
	step := func(files map[string]string, cached string) (string, error) {
		env := append(serve(t, tag, files), "GITHUB_ACTION_PATH="+moduleRoot, "GITHUB_PATH="+path, "VERSION="+tag, "DIR="+dir, "CACHED="+cached)
		return run("", env, "bash", "-e", "-c", script.String())
	}

	_, err := step(nil, "")
	require.Error(t, err)
	assert.NoFileExists(t, path)

	out, err := step(release, "")
	require.NoError(t, err, out)
	assertInstalled(t, dir, "samefind "+tag)
	assert.Equal(t, dir+"\n", read(t, path))

	out, err = step(nil, "true")
	require.NoError(t, err, "a cached program needs no download: %s", out)
}

func TestCommitIsBuiltFromSource(t *testing.T) {
	const module, version = "github.com/samefind/samefind", "v0.0.0-20260101000000-0123456789ab"
	var source strings.Builder
	zipped := zip.NewWriter(&source)
	for name, file := range standIn {
		w, err := zipped.Create(module + "@" + version + "/" + name)
		require.NoError(t, err)
		_, err = w.Write(file.Data)
		require.NoError(t, err)
	}
	require.NoError(t, zipped.Close())
	info := `{"Version": "` + version + `"}`
	proxy := serve(t, module+"/@v", map[string]string{
		"list": version, commit + ".info": info, version + ".info": info,
		version + ".mod": string(standIn["go.mod"].Data), version + ".zip": source.String(),
	})

	dir := t.TempDir()
	out, err := run(moduleRoot, append(proxy, "GOOS=plan9"), "bash", "install.sh", commit, dir)
	require.NoError(t, err, out)
	assertInstalled(t, dir, "samefind from source")
}
