package browser_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var looks = []struct {
	width, height int64
	scheme        string
}{{360, 740, "dark"}, {1280, 900, "light"}, {360, 740, "light"}, {1280, 900, "dark"}}

// checkAppearance looks at the page on a light phone and on a dark desktop. Nothing may stick out, and axe-core must
// find nothing serious. If LUDOPROBE_TEST_PICTURES names a folder, it takes all four looks and saves them there.
func (b *browser) checkAppearance(name string) {
	b.t.Helper()
	axe, missing := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if missing != nil {
		b.t.Log("no axe-core, so accessibility is not checked: run npm ci in web")
	} else {
		eval[bool](b, "%s; true", axe)
	}
	folder, looks := os.Getenv("LUDOPROBE_TEST_PICTURES"), looks
	if folder == "" {
		looks = looks[2:]
	}
	for _, look := range looks {
		b.do(chromedp.EmulateViewport(look.width, look.height))
		scheme := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: look.scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
		}}
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, scheme); err != nil {
			b.t.Fatal(err)
		}
		b.waitUntilIdle()
		title := fmt.Sprintf("%s-%d-%s", name, look.width, look.scheme)
		if folder != "" {
			eval[bool](b, "scrollTo(0, 0), true") // or what is sticky would hang in the middle
			if err := os.WriteFile(filepath.Join(folder, title+".png"), run(b, chromedp.FullScreenshot(100)), 0o666); err != nil {
				b.t.Fatal(err)
			}
		}
		if excess := eval[int](b, "document.documentElement.scrollWidth - innerWidth"); excess > 0 {
			b.t.Errorf("%s: the page is %d px too wide", title, excess)
		}
		if missing == nil {
			b.audit(title)
		}
	}
}

func (b *browser) audit(title string) {
	b.t.Helper()
	for _, fault := range eval[[]string](b, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.filter(v => ["serious", "critical"].includes(v.impact)).map(v => v.id + ": " + v.nodes[0].html + "\n" + v.nodes[0].failureSummary))`) {
		b.t.Errorf("%s: %s", title, fault)
	}
}
