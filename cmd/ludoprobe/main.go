// Command ludoprobe is a laboratory for game mechanics. Run it with --help.
package main

import "github.com/ludoprobe/ludoprobe/internal/app"

func main() { app.Main() }
