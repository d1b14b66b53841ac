// Package web is the workbench's files. Its bundle is committed, so that building Ludoprobe needs no Node.
package web

import (
	"embed"
	"io/fs"
)

//go:generate go run ./gen src/api/types.gen.ts

//go:embed static
var embedded embed.FS

// Files returns what is served.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "static") // it fails only for a name that is no path
	return files
}

// Pages returns the paths at which index.html shows a page of its own.
func Pages() []string {
	return []string{"goblins", "catan", "boarding", "retreat", "laboratory", "nature"}
}
