// Package browser_test carries out each page's main task in Chromium, and checks it against the command line.
package browser_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ludoprobe/ludoprobe/internal/app"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ludoprobe": app.Main})
}
