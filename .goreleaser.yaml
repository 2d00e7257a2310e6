# install.sh depends on the names of the archives and of the checksums.
version: 2
project_name: samefind

builds:
  - main: ./cmd/samefind
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    gcflags: # Inlining in the vendors' SDKs only adds size: they wait for the network.
      - github.com/openai/...=-l
      - github.com/anthropics/...=-l
      - google.golang.org/genai/...=-l
      - github.com/google/go-github/...=-l
      - gitlab.com/...=-l
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    name_template: "samefind_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE]

checksum:
  name_template: checksums.txt
  algorithm: sha256

changelog:
  disable: true # CHANGELOG.md is written for users, and commits are not

release:
  github: {owner: samefind, name: samefind}
  prerelease: auto
  header: See the [changelog](https://github.com/samefind/samefind/blob/{{ .Tag }}/CHANGELOG.md).
