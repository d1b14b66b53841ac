// Command ludoprobe is a laboratory for game mechanics. Run it with --help.
package main

import (
	"os"

	"github.com/ludoprobe/ludoprobe/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
