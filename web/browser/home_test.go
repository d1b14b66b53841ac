package browser_test

import (
	"net/url"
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

func TestFullStorage(t *testing.T) {
	t.Parallel()
	b := open(t, servertest.Start(t), "/laboratory#on=script")
	eval[bool](b, `{
		for (let size = 1 << 22, key = 0; size >= 1; ) try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
	}; true`)
	b.press("New")
	b.waitForText("main > .notice", "storage is full")
	b.pasteScript(scriptScoring(3))
	b.waitForScripts("game.star")
	b.reload() // the tab's own storage still has room
	b.waitForScore(3)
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

	// Share says who can open a link, and the host can make one that admits a newcomer.
	guest.visit("/boarding")
	guest.press("Share")
	guest.waitForText(".share", "A newcomer must get that from the host")
	host.visit("/boarding#marines=12x90")
	host.press("Share")
	host.waitForText(".share", "only for people who have already opened the guests' link")
	host.press("Include an invitation")
	host.waitForText(".share", "becomes a guest")
	link, err := url.Parse(eval[string](host, "%s.value", host.control("Link to this page")))
	if err != nil || link.Query().Get("token") != server.Guest {
		t.Fatalf("the shared link is %v, %v; want it to hold the guests' token", link, err)
	}
	guest.visit(link.RequestURI() + "#" + link.Fragment)
	guest.waitForValue("Marines", "12")

	// The page notices a revocation, whether it comes from this tab or not.
	host.visit("/")
	host.press("Revoke this link")
	host.waitFor(`!document.body.textContent.includes(%q)`, server.Guest)
	guest.waitForText(".connection-banner", "no longer works")
	renewed := server.Do("DELETE /api/v1/invitation", "").Expect(t, 200)
	host.waitForText(".invitation code", servertest.Decode[struct{ Link string }](t, renewed.Body).Link)
}
