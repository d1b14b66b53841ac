// Package broker is the embedded NATS server.
package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/ludoprobe/ludoprobe/internal/fault"
)

// Serve runs a broker until ctx ends. It calls ready with its URL, which has no password.
func Serve(ctx context.Context, in Input, log *slog.Logger, ready func(url string)) error {
	options, err := in.options()
	if err != nil {
		return err
	}
	options.Host = cmp.Or(options.Host, server.DEFAULT_HOST)
	address := func(port int) string { return net.JoinHostPort(options.Host, strconv.Itoa(port)) }
	name := address(options.Port)
	if options.Port == 0 {
		options.Port, name = server.RANDOM_PORT, fmt.Sprint(name, "-", os.Getpid())
	} else if err := checkFree(in.Addr); err != nil {
		return err
	}
	if options.StoreDir, err = folder(in.Dir, name); err != nil {
		return err
	}
	s, err := server.NewServer(options)
	if err != nil {
		return fault.Newf("NATS refuses these options: %v", err)
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s.SetLogger(logger{log, fail}, false, false)
	s.Start() // it listens when this returns, or has failed
	if ctx.Err() == nil {
		scheme := "nats://"
		if options.TLSConfig != nil {
			scheme = "tls://"
		}
		ready(scheme + address(s.Addr().(*net.TCPAddr).Port))
	}
	<-ctx.Done()
	s.Shutdown()
	s.WaitForShutdown()
	if err := context.Cause(ctx); errors.Is(err, errFatal) {
		return err
	}
	return nil
}

// checkFree tries the address before NATS does, which opens its folder first: that may be a running broker's.
func checkFree(address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fault.Newf("cannot listen at %s: %v; choose another --addr", address, errors.Unwrap(err))
	}
	return listener.Close()
}

func folder(given, address string) (string, error) {
	if given == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fault.Newf("you have no cache folder (%v); name a folder with --dir", err)
		}
		given = filepath.Join(cache, "ludoprobe", "broker-"+strings.ReplaceAll(address, ":", "-"))
	}
	if err := os.MkdirAll(given, 0o700); err != nil {
		return "", fault.Atf(given, 0, "%v; name another folder with --dir", errors.Unwrap(err))
	}
	return given, nil
}

var errFatal = errors.New("the broker cannot run")

// A logger passes on the server's troubles, and none of its chatter.
type logger struct {
	log  *slog.Logger
	fail func(error)
}

func (l logger) Fatalf(format string, v ...any) {
	l.fail(fmt.Errorf("%w: %s", errFatal, fmt.Sprintf(format, v...)))
}
func (l logger) Errorf(format string, v ...any) { l.log.Error(fmt.Sprintf(format, v...)) }
func (l logger) Warnf(format string, v ...any) {
	if !strings.HasPrefix(format, "Plaintext passwords") { // advice about configuration files, of which this has none
		l.log.Warn(fmt.Sprintf(format, v...))
	}
}
func (logger) Noticef(string, ...any) {}
func (logger) Debugf(string, ...any)  {}
func (logger) Tracef(string, ...any)  {}
