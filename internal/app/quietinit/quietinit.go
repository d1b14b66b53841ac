// Package quietinit hides what libraries log while the program starts.
//
// Under "ulimit -v", Starlark cannot reserve 4 GB of addresses for its small integers. It works without them, but
// logs a line from a package variable's initialiser, in every command. Go initialises packages in the order of their
// import paths once their imports are ready, so this one must import nothing that Starlark does not.
package quietinit

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End shows the standard logger's output again.
func End() { log.SetOutput(os.Stderr) }
