//go:build !linux

package clustertest

import "os/exec"

func dieWithParent(*exec.Cmd) {}
