// Command ludoprobe is a laboratory for game mechanics. Run it with --help.
package main

import (
	"os"

	"github.com/ludoprobe/ludoprobe/internal/cli"
	"github.com/ludoprobe/ludoprobe/internal/cluster"
	"github.com/ludoprobe/ludoprobe/internal/script"
)

func main() {
	script.ServeIfChild()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, cluster.Topic()))
}
