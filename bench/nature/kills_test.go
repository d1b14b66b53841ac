package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ludoprobe/ludoprobe/internal/cli"
	"github.com/ludoprobe/ludoprobe/internal/store/storetest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ludoprobe": func() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

func TestAFewKillsLoseNothing(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, address string) {
		if _, err := runWithKills("ludoprobe", t.TempDir(), address, 6); err != nil {
			t.Error(err)
		}
	})
}
