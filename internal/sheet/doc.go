// Package sheet reads and writes people's tables. It knows no game.
package sheet
