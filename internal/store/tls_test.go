package store

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestWrongTLSOptionsAreExplained(t *testing.T) {
	for options, message := range map[string]string{
		"ssl=1":                     "the options of a MySQL address are",
		"tls=verify-ca":             "needs a certificate authority",
		"tls=skip-verify&ca=ca.pem": "would ignore ca=",
		"ca=missing.pem":            "cannot be read",
		"ca=tls_test.go":            "has no certificate",
	} {
		_, err := Open(t.Context(), "mysql://ann@127.0.0.1:0/trees?"+options, true)
		wantError(t, err, message)
	}
}

func TestOnlyVerifyCAIgnoresTheHostName(t *testing.T) {
	server := httptest.NewUnstartedServer(nil) // its certificate is its own authority, and is valid for 127.0.0.1
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	ca := filepath.Join(t.TempDir(), "ca.pem")
	must(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o666))

	handshake := func(address string) error {
		engine, err := parseAddress("mysql://ann@" + address + "ca=" + ca)
		must(t, err)
		config, err := engine.(mysqlEngine).trustCA()
		must(t, err)
		conn, err := tls.Dial("tcp", server.Listener.Addr().String(), config.TLS)
		if err != nil {
			return engine.translateError(err)
		}
		return conn.Close()
	}
	must(t, handshake("127.0.0.1/trees?"))
	must(t, handshake("other.invalid/trees?tls=verify-ca&"))
	wantError(t, handshake("other.invalid/trees?tls=true&"), "end the address with ?tls=verify-ca&ca=FILE")

	if verifySigner([]*x509.Certificate{server.Certificate()}, x509.NewCertPool()) == nil {
		t.Error("verify-ca accepts a certificate from an unknown authority")
	}
}
