// Package app connects Ludoprobe's parts into one program. The main package and the end-to-end tests both call [Main].
package app

import (
	"os"

	"github.com/ludoprobe/ludoprobe/internal/app/quietinit"
	"github.com/ludoprobe/ludoprobe/internal/cli"
	"github.com/ludoprobe/ludoprobe/internal/ops/cluster"
	"github.com/ludoprobe/ludoprobe/internal/script"
	"github.com/ludoprobe/ludoprobe/internal/server"
	"github.com/ludoprobe/ludoprobe/internal/server/tasks"
)

// Main runs the command line and exits. A process that was started to run a script or a server's task does that instead.
func Main() {
	quietinit.End()
	script.ServeIfChild()
	tasks.ServeIfChild()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, server.Topic(), cluster.Topic()))
}
