//go:build unix

package command

import (
	"os/exec"
	"syscall"
)

// killChildrenOnCancel matters because a model's program is often a wrapper
// script, whose child would go on spending tokens.
func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
