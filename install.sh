#!/usr/bin/env bash
# Usage: install.sh VERSION DIR
#
# Puts the samefind command into DIR. A release's tag, such as v1.2.3, is downloaded
# and held to the release's checksums. A whole commit ID is built with Go. Neither
# stands in for the other, and a failure leaves what DIR held.
#
# SAMEFIND_RELEASES is the address of a mirror that has the same TAG/FILE paths.
set -euo pipefail

releases=${SAMEFIND_RELEASES:-https://github.com/samefind/samefind/releases/download}

fail() {
	echo "cannot install samefind: $*" >&2
	exit 1
}

# platform prints this machine's system and processor, as Go names them.
platform() {
	local system processor
	case $(uname -s) in
	Linux) system=linux ;;
	Darwin) system=darwin ;;
	MINGW* | MSYS* | CYGWIN*) system=windows ;;
	*) fail "no release is built for $(uname -s): give a commit ID, to build from source" ;;
	esac
	case $(uname -m) in
	x86_64 | amd64) processor=amd64 ;;
	aarch64 | arm64) processor=arm64 ;;
	*) fail "no release is built for $(uname -m): give a commit ID, to build from source" ;;
	esac
	echo "${system}_$processor"
}

sha256() {
	if command -v sha256sum >/dev/null; then
		sha256sum
	else
		shasum -a 256 # macOS
	fi
}

# download and build put the program into the current directory.
download() {
	local archive file want got
	archive=samefind_$(platform).tar.gz
	for file in checksums.txt "$archive"; do
		curl --fail --silent --show-error --location --retry 3 --connect-timeout 30 --max-time 600 \
			--output "$file" "$releases/$version/$file" ||
			fail "$file of $version was not downloaded: if there is no such release, give a commit ID"
	done
	want=$(awk -v name="$archive" '$2 == name { print $1 }' checksums.txt)
	got=$(sha256 <"$archive" | cut -d ' ' -f 1)
	[[ $got == "$want" ]] || fail "$archive has the checksum $got, but the release lists ${want:-none}"
	tar -xzf "$archive" || fail "$archive was not unpacked"
}

build() {
	command -v go >/dev/null || fail "a commit is built from source: install Go, or give a release's tag"
	# Much of a build would go to inlining in the vendors' SDKs, which only wait for the network,
	# and to debug information that is then stripped.
	local flags=(-ldflags '-s -w' -gcflags all=-dwarf=false) sdk
	for sdk in github.com/openai github.com/anthropics google.golang.org/genai github.com/google/go-github gitlab.com; do
		flags+=(-gcflags "$sdk/...=-dwarf=false -l")
	done
	# A job's own target is not this machine's.
	GOBIN=$PWD GOOS='' GOARCH='' CGO_ENABLED=0 go install "${flags[@]}" "github.com/samefind/samefind/cmd/samefind@$version" ||
		fail "commit $version was not built"
}

[[ $# == 2 && -n $2 ]] || fail "run this as: install.sh VERSION DIR"
version=$1
if [[ $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]; then
	obtain=download
elif [[ $version =~ ^[0-9a-f]{40}$ ]]; then
	obtain=build
else
	fail "the version must be a release's tag, such as v1.2.3, or a commit ID of 40 digits"
fi

mkdir -p -- "$2"
dir=$(CDPATH='' cd -- "$2" && pwd)
work=$(mktemp -d "$dir/.samefind.XXXXXX") # on DIR's file system, so that the move is one step
trap 'cd "$dir" && rm -rf "$work"' EXIT
cd "$work"
"$obtain"

program=samefind
[[ ! -f samefind.exe ]] || program=samefind.exe
"./$program" --version || fail "the program does not run on this machine"
mv -f "$program" "$dir/"
