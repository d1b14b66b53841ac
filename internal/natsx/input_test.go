package natsx

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

func TestParseServers(t *testing.T) {
	for text, want := range map[string]string{
		"hub":                          "nats://hub:4222",
		"tls://token@[::1]:5/":         "tls://token@[::1]:5",
		"nats://ada:p@s:s/,%41@hub":    "nats://ada:p%40s%3As%2F,A@hub:4222",
		"nats://ada:pw@a:1, tls://b:2": "nats://ada:pw@a:1 tls://ada:pw@b:2",
		"nats://a,nats://ada:pw@b":     "nats://a:4222 nats://ada:pw@b:4222",
	} {
		servers, err := Input{NATS: text}.parseServers()
		var got []string
		for _, s := range servers {
			got = append(got, s.String())
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s gave %v, with error %v", text, got, err)
		}
	}
}

func TestAMalformedURLIsRejectedWithoutShowingThePassword(t *testing.T) {
	for _, text := range []string{
		"",
		"http://ada:secret@hub",
		"nats://ada:secret",
		"nats://ada:secret@",
		"nats://ada:secret@a:1,b:2",
		"nats://ada:secret@hub:port",
		"nats://ada:secret@hub:1/nowhere",
	} {
		_, err := Input{NATS: text}.parseServers()
		if !fault.Is(err) || fault.All(err)[0].Field != "nats" || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%q gave error %#v", text, err)
		}
	}
}
