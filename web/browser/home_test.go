package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
	"github.com/ludoprobe/ludoprobe/web"
)

func TestPageSizes(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/")
	// loaded returns the bytes of the page and its files as they were sent, and whether the editor is among them.
	loaded := func() (size int, editor bool) {
		for _, file := range eval[[]struct {
			Name            string
			EncodedBodySize int
		}](b, `performance.getEntries().filter(e => e.initiatorType && e.initiatorType !== "fetch").map(e => e.toJSON())`) {
			size, editor = size+file.EncodedBodySize, editor || strings.Contains(file.Name, "/editor-")
		}
		return size, editor
	}
	if _, err := chromedp.Call(b.ctx, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true}); err != nil {
		t.Fatal(err)
	}
	for _, page := range append(web.Pages(), "") {
		b.visit("/" + page + "#games=2") // a short contest
		size, editor := loaded()
		if t.Logf("/%s takes %d bytes", page, size); size < 10_000 || size > 150_000 || editor {
			t.Errorf("/%s takes %d bytes, want 10 to 150 KB; it has the editor: %v", page, size, editor)
		}
	}
	b.visit("/laboratory#on=script")
	if _, editor := loaded(); !editor {
		t.Error("the script tab did not load the editor as a separate file")
	}
}

func TestInviteAndRevokeGuest(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t, "--lan")
	host := open(t, server, "/?token="+server.Host)
	host.waitForText(".invitation code", server.Guest)
	host.checkAppearance("home")
	if link := host.link(); link != server.URL+"/" {
		t.Errorf("the address is %s, want it without the token", link)
	}

	guest := open(t, server, "/?token="+server.Guest)
	guest.allowConsoleErrors("401")
	if shown := guest.texts(".invitation"); len(shown) > 0 {
		t.Errorf("a guest sees %q", shown)
	}
	host.press("Revoke this link")
	host.waitFor(`!document.body.textContent.includes(%q)`, server.Guest)
	guest.waitForText(".connection-banner", "no longer works")
}
