package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// A route is where a name leads, though the file there may not exist yet.
type route struct {
	end   string   // absolute, and with no link in it
	links []string // those on the way, in the same form
}

func routeTo(name string) (r route, err error) {
	r.end, err = r.follow(name)
	return r, err
}

// follow cleans no name before its links are resolved, since "link/.." is not ".".
func (r *route) follow(name string) (string, error) {
	const maxLinks = 255
	dir, base := filepath.Split(name)
	switch {
	case name == "":
		wd, err := os.Getwd()
		if err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(wd)
	case filepath.Dir(name) == name && name != ".":
		return filepath.Abs(name)
	case base == "":
		return r.follow(name[:len(name)-1])
	}
	dir, err := r.follow(dir)
	if err != nil {
		return "", err
	}
	name = filepath.Join(dir, base)
	target, notLink := os.Readlink(name)
	if notLink != nil {
		return name, nil
	}
	if r.links = append(r.links, name); len(r.links) > maxLinks {
		return "", fmt.Errorf("%s: too many links", name)
	}
	if !filepath.IsAbs(target) {
		target = dir + string(filepath.Separator) + target
	}
	return r.follow(target)
}

// refuseLinkIn fails if the route takes a link that lies in a work tree. The change
// under review may have put it there, to have a job overwrite some other file.
func (r route) refuseLinkIn(workTree string) error {
	if at := slices.IndexFunc(r.links, func(link string) bool { return isWithin(workTree, link) }); at >= 0 {
		return fmt.Errorf("%s is a link in the work tree, so nothing is written through it: remove it, or give the real path", r.links[at])
	}
	return nil
}

// isWithin reports whether a path with no link in it lies in a directory.
func isWithin(dir, path string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return false
	}
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// sameFile reports whether two names lead to one file, which need not exist.
func sameFile(a, b string) bool {
	toA, errA := routeTo(a)
	toB, errB := routeTo(b)
	return errA == nil && errB == nil && toA.end == toB.end
}
