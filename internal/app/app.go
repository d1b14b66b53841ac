// Package app puts Ludoprobe's parts together, for its main and for tests that run it whole.
package app

import (
	"os"

	"github.com/ludoprobe/ludoprobe/internal/cli"
	"github.com/ludoprobe/ludoprobe/internal/ops/cluster"
	"github.com/ludoprobe/ludoprobe/internal/script"
	"github.com/ludoprobe/ludoprobe/internal/server"
)

// Main runs the command line, and exits.
func Main() {
	script.ServeIfChild()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, server.Topic(), cluster.Topic()))
}
