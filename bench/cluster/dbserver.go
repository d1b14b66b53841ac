package main

import (
	"database/sql"
	"flag"
	"fmt"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"github.com/go-sql-driver/mysql"

	"github.com/ludoprobe/ludoprobe/bench/internal/measure"
	"github.com/ludoprobe/ludoprobe/internal/proctest"
)

var mysqld = flag.String("mysqld", "/usr/sbin/mariadbd", "the MariaDB or MySQL server that restarts and binlog start")

// A dbServer is a scratch MariaDB or MySQL server on loopback, with default settings.
type dbServer struct {
	*proctest.Process
	address string // of an empty database
	dataDir string
	client  *sql.DB
}

func startDBServer(g proctest.ProcessGroup) *dbServer {
	folder := g.T.TempDir()
	account, err := user.Current()
	measure.Must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	measure.Must(err)
	host := listener.Addr().(*net.TCPAddr)
	measure.Must(listener.Close())

	s := &dbServer{address: fmt.Sprintf("mysql://lab:secret@%s/world", host), dataDir: filepath.Join(folder, "data")}
	options := []string{"--no-defaults", "--user=" + account.Username, "--datadir=" + s.dataDir}
	install := append([]string{*mysqld}, append(options, "--initialize-insecure")...)
	if strings.Contains(string(measure.Command{Args: []string{*mysqld, "--version"}}.Run().Stdout), "MariaDB") {
		install = append([]string{"mariadb-install-db"}, options...)
	}
	measure.Command{Args: install}.Run()

	setup := filepath.Join(folder, "setup.sql")
	measure.Must(os.WriteFile(setup, []byte(`CREATE DATABASE IF NOT EXISTS world;
CREATE USER IF NOT EXISTS lab@'127.0.0.1' IDENTIFIED BY 'secret';
GRANT ALL ON world.* TO lab@'127.0.0.1';
`), 0o600))
	s.Process = proctest.ProcessGroup{T: g.T, Program: *mysqld}.Start(append(options,
		"--bind-address=127.0.0.1", fmt.Sprint("--port=", host.Port), "--skip-name-resolve", "--loose-mysqlx=off",
		"--socket="+filepath.Join(folder, "socket"), "--init-file="+setup)...)
	measure.Must(mysql.SetLogger(&mysql.NopLogger{}))
	s.client, err = sql.Open("mysql", fmt.Sprintf("lab:secret@tcp(%s)/world", host))
	measure.Must(err)
	s.client.SetMaxIdleConns(0)
	s.waitUntilReady()
	return s
}

func (s *dbServer) waitUntilReady() {
	s.WaitUntil("the database accepts connections", func() bool { return s.client.Ping() == nil })
}

func (s *dbServer) version() (version string) {
	measure.Must(s.client.QueryRow("SELECT VERSION()").Scan(&version))
	return version
}

// binlogSize returns the total size of the binary log, which only MySQL writes by default.
func (s *dbServer) binlogSize() (size int64) {
	files, err := filepath.Glob(filepath.Join(s.dataDir, "binlog.[0-9]*"))
	measure.Must(err)
	for _, file := range files {
		info, err := os.Stat(file)
		measure.Must(err)
		size += info.Size()
	}
	return size
}
