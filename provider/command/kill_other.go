//go:build !unix

package command

import "os/exec"

// killChildrenOnCancel needs process groups. Here only the program is killed.
func killChildrenOnCancel(*exec.Cmd) {}
