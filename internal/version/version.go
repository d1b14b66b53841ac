// Package version says which release of Ludoprobe this is.
package version

// Number is printed by --version, and written into records.
const Number = "0.1.0"
