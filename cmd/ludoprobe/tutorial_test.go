package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestTutorialsShowWhatTheProgramPrints(t *testing.T) {
	t.Chdir("../..")
	checkTutorial(t, "docs/guides/tutorial.md", "examples/loot.star")
	checkTutorial(t, "docs/guides/tutorial-players.md", "examples/summit.star")
}

func checkTutorial(t *testing.T, path, scriptPath string) {
	tutorial, err := os.ReadFile(path)
	script, _ := os.ReadFile(scriptPath)
	commands := regexp.MustCompile("(?s)\\$ ludoprobe ([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(tutorial), -1)
	if err != nil || len(commands) == 0 || !strings.Contains(string(tutorial), string(script)) {
		t.Fatalf("%s lacks its commands or its script: %v", path, err)
	}
	for _, command := range commands {
		if got, err := exec.Command("ludoprobe", strings.Fields(command[1])...).Output(); err != nil || string(got) != command[2] {
			t.Errorf("%s prints\n%s%v", command[1], got, err)
		}
	}
}
