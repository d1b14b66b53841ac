package server_test

import (
	"encoding/json"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ludoprobe/ludoprobe/internal/app"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ludoprobe": app.Main})
}

// script is a request whose model is this text.
func script(text string) string {
	body, _ := json.Marshal(map[string]any{"model": map[string]string{"name": "game.star", "text": text}})
	return string(body)
}

const coin = "def start(p):\n    return finish(heads = roll(dice('d2')) == 1)\ndef step(p, state):\n    return state\n"
