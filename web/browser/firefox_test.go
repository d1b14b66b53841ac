package browser_test

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func TestEveryPageInFirefox(t *testing.T) {
	t.Parallel()
	f := startFirefox(t)
	server := startWithThreeMaps(t)
	f.open(server.URL)
	f.waitFor(`document.querySelectorAll(".page-cards a").length`)
	for _, p := range pageCases {
		f.open(server.URL + p.link())
		old := f.waitFor("%s && %s", isIdle, p.resultText())
		f.waitFor("%s", p.openSection())
		f.waitFor("%s", setValue(findControl(p.field), p.values[0]))
		if p.submit != "" {
			f.waitFor("%s.click() ?? true", findControl(p.submit))
		}
		result := f.waitFor("%s && %s !== %q && %[2]s", isIdle, p.resultText(), old)

		f.call("browsingContext.reload", object{"context": f.tab, "wait": "complete"})
		f.waitFor("%s === %q", p.resultText(), result)
		f.waitFor("(%s) && %s.value === %q", p.openSection(), findControl(p.field), p.values[0])
		f.waitFor("document.documentElement.scrollWidth <= innerWidth")
		if len(f.consoleErrors) > 0 {
			t.Fatalf("%s: console: %q", p.name, f.consoleErrors)
		}
	}
}

const isIdle = `!document.querySelector("[aria-busy=true]")`

type object = map[string]any

// A firefox is a headless Firefox with one tab, driven by WebDriver BiDi.
type firefox struct {
	t             *testing.T
	socket        *websocket.Conn
	lastID        int
	tab           string
	consoleErrors []string
}

// firefoxPreferences keep Firefox from contacting any host but the test's server, which needs no DNS.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
`

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("LUDOPROBE_TEST_FIREFOX"), "firefox-esr"))
	if err != nil {
		skipMissing(t, "no Firefox: install firefox-esr, or name it in LUDOPROBE_TEST_FIREFOX")
	}
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), program,
		"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile)
	output, err := command.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() }) // it is killed when the test's context ends

	socket, _, err := websocket.Dial(t.Context(), readBiDiAddress(t, output)+"/session", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	f := &firefox{t: t, socket: socket}
	f.call("session.new", object{"capabilities": object{}})
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}})
	return f
}

// open loads a page in a new tab, and closes the previous tab. In a reused tab, Firefox can lose its reply to the
// navigation if the old page updates its link at that moment.
func (f *firefox) open(url string) {
	f.t.Helper()
	if f.tab != "" {
		f.call("browsingContext.close", object{"context": f.tab})
	}
	tab := f.call("browsingContext.create", object{"type": "tab"})
	f.tab = servertest.Decode[struct{ Context string }](f.t, tab).Context
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"})
}

func readBiDiAddress(t *testing.T, output io.Reader) string {
	t.Helper()
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, output) }() // a full pipe would block Firefox
			return address
		}
		t.Log(lines.Text())
	}
	t.Fatal("Firefox ended before it listened")
	return ""
}

// call sends a command and returns its result as JSON. It records the console errors that arrive meanwhile.
func (f *firefox) call(method string, params object) string {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), *timeout)
	defer cancel()
	f.lastID++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		f.t.Fatal(err)
	}
	for {
		var reply struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		if err := wsjson.Read(ctx, f.socket, &reply); err != nil {
			f.t.Fatalf("%s: %v", method, err)
		}
		switch {
		case reply.Error != "":
			f.t.Fatalf("%s: %s: %s", method, reply.Error, reply.Message)
		case reply.ID == f.lastID:
			return string(reply.Result)
		case reply.Params.Level == "error":
			f.consoleErrors = append(f.consoleErrors, reply.Params.Text)
		}
	}
}

// eval returns the value of some JavaScript as text, or "" if it is falsy or throws.
func (f *firefox) eval(script string) string {
	f.t.Helper()
	reply := f.call("script.evaluate", object{
		"expression": "String((" + script + `) || "")`, "target": object{"context": f.tab}, "awaitPromise": false,
	})
	return servertest.Decode[struct{ Result struct{ Value string } }](f.t, reply).Result.Value
}

// waitFor waits until some JavaScript is truthy, and returns its value as text.
func (f *firefox) waitFor(format string, args ...any) string {
	f.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(*timeout); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if value := f.eval(condition); value != "" {
			return value
		}
	}
	f.t.Fatalf("this condition was never met: %s\nConsole: %q\nThe page says: %.2000q",
		condition, f.consoleErrors, f.eval("document.body.innerText"))
	return ""
}
