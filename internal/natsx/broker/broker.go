// Package broker runs an embedded NATS server with JetStream, for "ludoprobe broker".
// [Input] holds the command's options, and [Serve] runs the server.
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

// Serve runs a broker until ctx ends. Once it is listening, it calls ready with its URL, without credentials.
func Serve(ctx context.Context, in Input, log *slog.Logger, ready func(url string)) error {
	options, err := in.serverOptions()
	if err != nil {
		return err
	}
	options.Host = cmp.Or(options.Host, server.DEFAULT_HOST)
	address := func(port int) string { return net.JoinHostPort(options.Host, strconv.Itoa(port)) }
	name := address(options.Port)
	if options.Port == 0 {
		options.Port = server.RANDOM_PORT
		name = fmt.Sprint(name, "-", os.Getpid()) // several such brokers may run, and each needs its own folder
	} else if err := checkAddressFree(in.Addr); err != nil {
		return err
	}
	options.StoreDir, err = makeStoreDir(in.Dir, name)
	if err != nil {
		return err
	}
	s, err := server.NewServer(options)
	if err != nil {
		return fault.Newf("the NATS server rejected these options: %v", err)
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s.SetLogger(logger{log: log, fail: fail}, false, false)
	s.Start() // when this returns, the server is listening or has logged a fatal error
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

// checkAddressFree fails if the address is in use. NATS would find that out only after opening the store folder,
// which may belong to the broker that is already running there.
func checkAddressFree(address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fault.Newf("cannot listen at %s: %v; choose another %s", address, errors.Unwrap(err), fault.Input("addr"))
	}
	return listener.Close()
}

// makeStoreDir creates the folder for JetStream's files. If dir is empty, it uses one in the user's cache folder.
func makeStoreDir(dir, brokerName string) (string, error) {
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fault.Newf("you have no cache folder (%v); choose a folder with %s", err, fault.Input("dir"))
		}
		dir = filepath.Join(cache, "ludoprobe", "broker-"+strings.ReplaceAll(brokerName, ":", "-"))
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fault.Atf(dir, 0, "%v; choose another folder with %s", errors.Unwrap(err), fault.Input("dir"))
	}
	return dir, nil
}

var errFatal = errors.New("the broker cannot run")

// A logger forwards the server's errors and warnings to slog, and drops its other messages.
// A fatal error stops the broker.
type logger struct {
	log  *slog.Logger
	fail func(error)
}

func (l logger) Fatalf(format string, v ...any) {
	l.fail(fmt.Errorf("%w: %s", errFatal, fmt.Sprintf(format, v...)))
}

func (l logger) Errorf(format string, v ...any) {
	l.log.Error(fmt.Sprintf(format, v...))
}

func (l logger) Warnf(format string, v ...any) {
	if strings.HasPrefix(format, "Plaintext passwords") {
		return // this advice is about configuration files, and the broker has none
	}
	l.log.Warn(fmt.Sprintf(format, v...))
}

func (logger) Noticef(string, ...any) {}
func (logger) Debugf(string, ...any)  {}
func (logger) Tracef(string, ...any)  {}
