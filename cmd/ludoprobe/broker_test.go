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

func TestBrokersAndLinks(t *testing.T) {
	t.Parallel()
	proctest.RunConcurrently(t, map[string]func(*testing.T){
		"refusals": brokerRefusals, "wrong URLs": wrongURLs, "credentials": credentials, "a cluster with TLS": clusterWithTLS,
	})
}

func brokerRefusals(t *testing.T) {
	yard := proctest.ProcessGroup{T: t}
	running := yard.StartBroker()
	for flags, message := range map[string]string{
		"--addr 0.0.0.0:0": "--addr 0.0.0.0:0 is open to other machines, so it needs credentials",
		"--addr :0":        "--addr :0 is open to other machines",
		"--addr 4222":      "--addr must be a host and a port",
		"--addr " + strings.TrimPrefix(running.URL, "nats://"):            "cannot listen at .*address already in use",
		"--cluster 0.0.0.0:0 --peers 127.0.0.1:0,127.0.0.1:0,127.0.0.1:0": "--cluster 0.0.0.0:0 is open to other machines",
		"--cluster 127.0.0.1:0":        "a cluster needs --cluster, and --peers with three",
		"--auth :secret":               "--auth must be user:password",
		"--cert main.go":               "TLS needs both --cert and --key",
		"--cert main.go --key main.go": "are not a certificate and its key",
		"--dir main.go":                "main.go: not a directory",
	} {
		wantFailure(yard.Start(append([]string{"broker", "--addr", "127.0.0.1:0", "--dir", t.TempDir()}, strings.Fields(flags)...)...), 2, message)
	}
	if status := running.Interrupt(); status != 0 {
		t.Errorf("exit status %d: %v", status, running)
	}
}

func signedIn(url, credentials string) string {
	return strings.Replace(url, "://", "://"+credentials+"@", 1)
}

func wrongURLs(t *testing.T) {
	yard := proctest.ProcessGroup{T: t}
	stranger := httptest.NewServer(http.NotFoundHandler())
	defer stranger.Close()
	waiting := yard.Start("worker", "--nats", "nats://lab:secret@"+stranger.Listener.Addr().String())

	gone := yard.StartBroker()
	wantFailure(yard.Start("status", "--nats", strings.Replace(gone.URL, "nats", "tls", 1)), 2, "the broker does not offer TLS")
	gone.Kill()
	wantFailure(yard.Start(append(shortRun.args, "--nats", signedIn(gone.URL, "lab:secret"))...), 1, gone.URL+": no broker answers there")
	wantFailure(yard.Start("worker", "--nats", signedIn(stranger.URL, "lab:secret")), 2, "--nats has the form")
	wantFailure(yard.Start("worker"), 2, "--nats is missing")
	wantFailure(waiting, 1, "does not answer as NATS does")
}

func credentials(t *testing.T) {
	for _, right := range []string{"lab:secret", "secret-token"} {
		url := proctest.ProcessGroup{T: t, Env: []string{"LUDOPROBE_BROKER_AUTH=" + right}}.StartBroker().URL
		yard := proctest.ProcessGroup{T: t, Env: []string{"LUDOPROBE_NATS=" + signedIn(url, right)}}
		for _, wrong := range []string{url, signedIn(url, right+"2")} {
			wantFailure(yard.Start(append(shortRun.args, "--nats", wrong)...), 2, url+": the broker refused these credentials")
		}
		if said := yard.Run("status"); !strings.Contains(said, "No workers are at "+url) {
			t.Errorf("status says %q", said)
		}
	}
}

func clusterWithTLS(t *testing.T) {
	const auth = "lab:secret@,/:"
	yard := proctest.ProcessGroup{T: t}
	cert, key := selfSigned(t)
	_, url := yard.StartNATSCluster("--auth", auth, "--cert", cert, "--key", key, "--ca", cert)
	url = signedIn(url, auth)
	wantFailure(yard.Start("status", "--nats", url), 2, "certificate is not trusted")
	wantFailure(yard.Start("status", "--nats", url, "--nats-ca", key), 2, "holds no certificate")
	yard.Start("worker", "--nats", url, "--nats-ca", cert).WaitForOutput("is ready at tls://")
	workload{want: yard.Run(shortRun.args...)}.check(yard.Start(append(shortRun.args, "--nats", url, "--nats-ca", cert)...))
}

// selfSigned writes a certificate for 127.0.0.1, and its key.
func selfSigned(t *testing.T) (cert, key string) {
	public, private, keyErr := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}}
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
