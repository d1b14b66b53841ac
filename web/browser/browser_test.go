package browser_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

// A browser is one Chromium process. Its test fails on any console error, or any request to another host.
type browser struct {
	t      *testing.T
	ctx    context.Context
	server *servertest.Server

	mutex         sync.Mutex
	consoleErrors []string
	allowedErrors []string
	requests      []string
}

// skipMissing skips a test that needs a missing program. If LUDOPROBE_TEST_NO_SKIP is set, as in CI, it fails instead.
func skipMissing(t *testing.T, reason string) {
	t.Helper()
	if os.Getenv("LUDOPROBE_TEST_NO_SKIP") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// open starts a browser and shows a path of the server, such as /catan or /?token=….
func open(t *testing.T, server *servertest.Server, path string, extra ...chromedp.ExecAllocatorOption) *browser {
	t.Helper()
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("LUDOPROBE_TEST_BROWSER"), "chromium"))
	if err != nil {
		skipMissing(t, "no browser: install chromium, or name one in LUDOPROBE_TEST_BROWSER")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("lang", "en-US"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		// Dropping the address bar and the process for each page saves a quarter of the time.
		chromedp.Flag("app", "data:,"), chromedp.Flag("disable-site-isolation-trials", true), chromedp.Flag("process-per-site", true),
		chromedp.Flag("disable-software-rasterizer", true), chromedp.Flag("disable-smooth-scrolling", true))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(options, extra...)...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &browser{t: t, ctx: ctx, server: server}
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		b.checkRecorded()
	})
	b.record()
	b.visit(path)
	return b
}

func (b *browser) record() {
	appendTo := func(list *[]string, text string) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		*list = append(*list, text)
	}
	messages, requests := chromedp.Console(b.ctx), chromedp.Events(b.ctx, network.RequestWillBeSent)
	go func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) {
				appendTo(&b.consoleErrors, message.String())
			}
		}
	}()
	go func() {
		for event, err := range requests {
			if err == nil {
				appendTo(&b.requests, event.Request.URL)
			}
		}
	}()
}

// allowConsoleErrors allows console errors that match a pattern, such as the browser's own for a status of 422.
func (b *browser) allowConsoleErrors(pattern string) {
	b.allowedErrors = append(b.allowedErrors, pattern)
}

func (b *browser) checkRecorded() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, message := range b.consoleErrors {
		if b.allowedErrors == nil || !regexp.MustCompile(strings.Join(b.allowedErrors, "|")).MatchString(message) {
			b.t.Errorf("console: %s", message)
		}
	}
	for _, url := range b.requests {
		if !strings.HasPrefix(strings.TrimPrefix(url, "blob:"), b.server.URL+"/") && !strings.HasPrefix(url, "data:") && url != "about:blank" {
			b.t.Errorf("a request went to %s", url)
		}
	}
}

var timeout = flag.Duration("wait", 90*time.Second, "how long a step waits for the page before its test fails")

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

func run[T any](b *browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *timeout)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// eval returns the value of some JavaScript. If that is a promise, it waits for its result.
func eval[T any](b *browser, format string, args ...any) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// visit loads a path or a link of the server from scratch.
func (b *browser) visit(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.server.URL+strings.TrimPrefix(path, b.server.URL)))
	b.waitUntilIdle()
}

// waitFor waits until some JavaScript is truthy.
func (b *browser) waitFor(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(*timeout); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if met, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("!!("+condition+")")); met { // it fails while a page loads
			return
		}
	}
	b.t.Fatalf("this condition was never met: %s\nThe page says: %.2000s", condition, b.pageText())
}

// waitUntilIdle waits until the page has drawn itself, and nothing on it is busy.
func (b *browser) waitUntilIdle() {
	b.t.Helper()
	b.waitFor(`document.querySelector("main h1")`)
	eval[bool](b, "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(true))))")
	b.waitFor(`!document.querySelector("[aria-busy=true]")`)
}

// waitForText waits until an element has each of the texts.
func (b *browser) waitForText(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.waitFor(`[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))`, selector, text)
	}
}

// texts returns the text of each element that matches.
func (b *browser) texts(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(%q)].map(e => e.textContent.trim())`, selector)
}

// findControl returns JavaScript that finds the control that a user knows by this name.
func findControl(name string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("a, button, input, select, textarea, summary, [role], [tabindex]")]
		.find(e => !e.disabled && e.checkVisibility() &&
			(e.getAttribute("aria-label") ?? (e.labels?.[0] ?? e).textContent).trim() === %q)`, name)
}

// control waits for a control, and returns JavaScript that finds it.
func (b *browser) control(name string) string {
	b.t.Helper()
	b.waitFor("%s", findControl(name))
	return findControl(name)
}

// waitForValue waits until a field has this value.
func (b *browser) waitForValue(name, value string) {
	b.t.Helper()
	b.waitFor("%s?.value === %q", findControl(name), value)
}

// press activates a button, a link or a checkbox with the keyboard.
func (b *browser) press(name string) {
	b.t.Helper()
	key := eval[string](b, `(e => (e.focus(), e.matches("input") ? " " : "\r"))(%s)`, b.control(name))
	b.do(chromedp.KeyEvent(key))
}

// fill replaces a field's text, moves a slider, or picks the option of a list that has this value.
func (b *browser) fill(name, value string) {
	b.t.Helper()
	eval[bool](b, "%s", setValue(b.control(name), value))
}

// setValue returns JavaScript that gives a control a value, as a user would.
func setValue(control, value string) string {
	return fmt.Sprintf(`(e => (e.focus(), e.value = %q,
		["input", "change"].every(type => e.dispatchEvent(new Event(type, {bubbles: true})))))(%s)`, value, control)
}

// upload chooses a file with these contents in the file input that matches.
func (b *browser) upload(selector, name, contents string) (path string) {
	b.t.Helper()
	path = filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
	return path
}

// reload reloads the page at once, without waiting for its link to be updated.
func (b *browser) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.waitUntilIdle()
}

// link returns the page's address, once that holds its inputs.
func (b *browser) link() string {
	b.t.Helper()
	b.waitFor(`!document.querySelector("[data-unsaved]")`)
	return run(b, chromedp.Location())
}

// pageText returns the page's text on one line, without the options of its lists.
func (b *browser) pageText() string {
	b.t.Helper()
	return eval[string](b, `[...document.querySelectorAll("select")]
		.reduce((text, list) => text.replace(list.innerText, list.value), document.body.innerText).replace(/\n+/g, " | ")`)
}
