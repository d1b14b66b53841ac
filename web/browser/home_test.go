package browser_test

import (
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/server/servertest"
)

func TestTheHostInvitesAGuestAndPutsThemOut(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t, "--lan")
	host := open(t, server, "/?token="+server.Host)
	host.shows(".invitation code", server.Guest)
	host.review("home")
	if link := host.link(); link != server.URL+"/" {
		t.Errorf("the address is %s, where the token should be gone", link)
	}

	guest := open(t, server, "/?token="+server.Guest)
	guest.expect("401")
	if shown := guest.texts(".invitation"); len(shown) > 0 {
		t.Errorf("a guest sees %q", shown)
	}
	host.press("Revoke this link")
	host.await(`!document.body.textContent.includes(%q)`, server.Guest)
	guest.shows(".connection", "no longer works")
}
