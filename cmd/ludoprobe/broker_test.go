//go:build unix

package main

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ludoprobe/ludoprobe/internal/proctest"
)

func TestBrokerOptionsAndConnections(t *testing.T) {
	t.Parallel()
	proctest.RunConcurrently(t, map[string]func(*testing.T){
		"bad options":        badBrokerOptions,
		"wrong URLs":         wrongURLs,
		"credentials":        credentials,
		"a cluster with TLS": clusterWithTLS,
	})
}

func badBrokerOptions(t *testing.T) {
	group := proctest.ProcessGroup{T: t}
	running := group.StartBroker()
	for flags, message := range map[string]string{
		"--addr 0.0.0.0:0": "--addr 0.0.0.0:0 is open to other machines, so it needs credentials",
		"--addr :0":        "--addr :0 is open to other machines",
		"--addr 4222":      "--addr must be a host and a port",
		"--addr " + strings.TrimPrefix(running.URL, "nats://"):            "cannot listen at .*address already in use",
		"--cluster 0.0.0.0:0 --peers 127.0.0.1:0,127.0.0.1:0,127.0.0.1:0": "--cluster 0.0.0.0:0 is open to other machines",
		"--cluster 127.0.0.1:0":        "a cluster needs --cluster, and --peers with at least three",
		"--auth :secret":               "--auth must be user:password",
		"--cert main.go":               "TLS needs both --cert and --key",
		"--cert main.go --key main.go": "are not a certificate and its key",
		"--dir main.go":                "main.go: not a directory",
	} {
		args := append([]string{"broker", "--addr", "127.0.0.1:0", "--dir", t.TempDir()}, strings.Fields(flags)...)
		wantFailure(group.Start(args...), 2, message)
	}
	if status := running.Interrupt(); status != 0 {
		t.Errorf("exit status %d: %v", status, running)
	}
}

func withCredentials(url, credentials string) string {
	return strings.Replace(url, "://", "://"+credentials+"@", 1)
}

func wrongURLs(t *testing.T) {
	group := proctest.ProcessGroup{T: t}
	webServer := httptest.NewServer(http.NotFoundHandler())
	defer webServer.Close()
	waiting := group.Start("worker", "--nats", "nats://lab:secret@"+webServer.Listener.Addr().String())

	gone := group.StartBroker()
	wantFailure(group.Start("status", "--nats", strings.Replace(gone.URL, "nats", "tls", 1)),
		2, "the broker does not offer TLS")
	gone.Kill()
	wantFailure(group.Start(append(shortRun.args, "--nats", withCredentials(gone.URL, "lab:secret"))...),
		1, gone.URL+": no broker is listening there")
	wantFailure(group.Start("worker", "--nats", withCredentials(webServer.URL, "lab:secret")), 2, "--nats must have the form")
	wantFailure(group.Start("worker"), 2, "--nats is missing")
	wantFailure(waiting, 1, "does not respond like a NATS server")
}

func credentials(t *testing.T) {
	for _, right := range []string{"lab:secret", "secret-token"} {
		url := proctest.ProcessGroup{T: t, Env: []string{"LUDOPROBE_BROKER_AUTH=" + right}}.StartBroker().URL
		group := proctest.ProcessGroup{T: t, Env: []string{"LUDOPROBE_NATS=" + withCredentials(url, right)}}
		for _, wrong := range []string{url, withCredentials(url, right+"2")} {
			wantFailure(group.Start(append(shortRun.args, "--nats", wrong)...),
				2, url+": the broker refused these credentials")
		}
		if output := group.Run("status"); !strings.Contains(output, "No workers are connected to "+url) {
			t.Errorf("status says %q", output)
		}
	}
}

func clusterWithTLS(t *testing.T) {
	const auth = "lab:secret@,/:"
	group := proctest.ProcessGroup{T: t}
	cert, key := selfSigned(t)
	_, url := group.StartNATSCluster("--auth", auth, "--cert", cert, "--key", key, "--ca", cert)
	url = withCredentials(url, auth)
	wantFailure(group.Start("status", "--nats", url), 2, "certificate is not trusted")
	wantFailure(group.Start("status", "--nats", url, "--nats-ca", key), 2, "contains no certificate")
	group.Start("worker", "--nats", url, "--nats-ca", cert).WaitForOutput("is ready at tls://")
	local := workload{want: group.Run(shortRun.args...)}
	local.check(group.Start(append(shortRun.args, "--nats", url, "--nats-ca", cert)...))
}

// selfSigned writes a certificate for 127.0.0.1, and its key.
func selfSigned(t *testing.T) (cert, key string) {
	public, private, keyErr := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		NotAfter:     time.Now().Add(time.Hour),
		IPAddresses:  []net.IP{{127, 0, 0, 1}},
	}
	certData, certErr := x509.CreateCertificate(nil, template, template, public, private)
	keyData, err := x509.MarshalPKCS8PrivateKey(private)
	cert, key = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	if err := errors.Join(keyErr, certErr, err,
		os.WriteFile(cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certData}), 0o600),
		os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyData}), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	return cert, key
}
