package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// A screen is a viewport size with a colour scheme.
type screen struct {
	width, height int64
	scheme        string
}

var (
	checkedScreens = []screen{{360, 740, "light"}, {1280, 900, "dark"}}
	allScreens     = append([]screen{{360, 740, "dark"}, {1280, 900, "light"}}, checkedScreens...)
)

var pictureFolder = os.Getenv("LUDOPROBE_TEST_PICTURES")

// checkAppearance shows the page on a phone and on a desktop. Nothing may overflow, and axe-core must find nothing
// serious. If LUDOPROBE_TEST_PICTURES names a folder, it saves a screenshot there for every screen.
func (b *browser) checkAppearance(name string) {
	b.t.Helper()
	screens := checkedScreens
	if pictureFolder != "" {
		screens = allScreens
	}
	for _, s := range screens {
		b.emulate(s)
		title := fmt.Sprintf("%s-%d-%s", name, s.width, s.scheme)
		b.saveScreenshotIfWanted(title)
		b.checkWidth(title)
		b.checkAccessibility(title)
	}
}

func (b *browser) emulate(s screen) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(s.width, s.height))
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: s.scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
		b.t.Fatal(err)
	}
	b.waitUntilIdle()
}

// checkWidth checks that the page does not scroll sideways. If it does, it names the first elements that stick out.
func (b *browser) checkWidth(title string) {
	b.t.Helper()
	const width = "document.documentElement.clientWidth"
	if excess := eval[int](b, "document.documentElement.scrollWidth - %s", width); excess > 0 {
		culprits := eval[[]string](b, `[...document.querySelectorAll("body :not(.scroll-area *, .card > table, .card > table *, svg *)")]
			.filter(e => e.getBoundingClientRect().right > %s).slice(0, 5).map(e => e.outerHTML.slice(0, 80))`, width)
		b.t.Errorf("%s: the page is %d px too wide, because of %q", title, excess, culprits)
	}
}

func (b *browser) saveScreenshotIfWanted(title string) {
	b.t.Helper()
	if pictureFolder == "" {
		return
	}
	path := filepath.Join(pictureFolder, title+".png")
	eval[bool](b, "scrollTo(0, 0), true") // otherwise sticky elements appear in the middle of the picture
	if err := os.WriteFile(path, run(b, chromedp.FullScreenshot(100)), 0o666); err != nil {
		b.t.Fatal(err)
	}
}

const findViolations = `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
	.filter(v => ["serious", "critical"].includes(v.impact))
	.map(v => v.id + ": " + v.nodes[0].html + "\n" + v.nodes[0].failureSummary))`

// checkAccessibility runs axe-core in a subtest, so that a missing axe-core shows as a skip and not as a pass.
func (b *browser) checkAccessibility(title string) {
	b.t.Helper()
	var violations []string
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err == nil {
		if !eval[bool](b, `"axe" in window`) {
			eval[bool](b, "%s; true", axe)
		}
		violations = eval[[]string](b, findViolations)
	}
	b.t.Run("accessibility of "+title, func(t *testing.T) {
		if err != nil {
			skipMissing(t, "axe-core is not installed; run npm ci in web")
		}
		for _, violation := range violations {
			t.Error(violation)
		}
	})
}
