package store

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"os"

	"github.com/go-sql-driver/mysql"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// verifyCA is the TLS mode that checks who signed the server's certificate, but not the host name in it. It is for
// the certificate that MySQL generates for itself, which has no host name.
const verifyCA = "verify-ca"

const ownCertificateAdvice = "for the certificate that MySQL generated itself, end the address with " +
	"?tls=verify-ca&ca=FILE, where FILE is a copy of ca.pem from the server's data folder"

// trustCA returns a copy of the driver's settings that trusts only the certificates in the address's CA file.
func (s mysqlEngine) trustCA() (*mysql.Config, error) {
	pem, err := os.ReadFile(s.caFile)
	if err != nil {
		return nil, fault.Newf("the file after ca= cannot be read: %v", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fault.Newf("%s has no certificate in PEM format; give the certificate authority's file, "+
			"such as ca.pem", s.caFile)
	}
	config := s.config.Clone()
	host, _, _ := net.SplitHostPort(config.Addr)
	config.TLS = &tls.Config{RootCAs: roots, ServerName: host}
	if config.TLSConfig == verifyCA {
		config.TLS.InsecureSkipVerify = true // replaced by the check below
		config.TLS.VerifyConnection = func(state tls.ConnectionState) error {
			return verifySigner(state.PeerCertificates, roots)
		}
	}
	return config, nil
}

func verifySigner(chain []*x509.Certificate, roots *x509.CertPool) error {
	options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if _, err := chain[0].Verify(options); err != nil {
		return &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: err}
	}
	return nil
}

// translateTLSError is the part of translateError that deals with TLS.
func (s mysqlEngine) translateTLSError(err error) error {
	if errors.Is(err, mysql.ErrNoTLS) {
		return fault.Newf("the server does not offer TLS; give it a certificate, or remove tls= and ca= from the address")
	}
	certErr, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok {
		return nil
	}
	advice := "to trust another certificate authority, end the address with ?ca=FILE; " + ownCertificateAdvice
	if _, wrongName := errors.AsType[x509.HostnameError](err); wrongName {
		advice = "connect by a host name that is in it; " + ownCertificateAdvice
	} else if s.caFile != "" {
		advice = "check that the file after ca= is from the authority that signed it"
	}
	return detailedError{fault.Newf("the database server's certificate is not trusted"), certErr.Err.Error() + "; " + advice}
}
