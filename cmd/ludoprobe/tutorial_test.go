package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestTutorialShowsWhatTheProgramPrints(t *testing.T) {
	t.Chdir("../..")
	tutorial, err := os.ReadFile("docs/guides/tutorial.md")
	script, _ := os.ReadFile("examples/loot.star")
	commands := regexp.MustCompile("(?s)\\$ ludoprobe ([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(tutorial), -1)
	if err != nil || len(commands) == 0 || !strings.Contains(string(tutorial), string(script)) {
		t.Fatalf("the tutorial lacks its commands or its script: %v", err)
	}
	for _, command := range commands {
		if got, err := exec.Command("ludoprobe", strings.Fields(command[1])...).Output(); err != nil || string(got) != command[2] {
			t.Errorf("%s prints\n%s%v", command[1], got, err)
		}
	}
}
