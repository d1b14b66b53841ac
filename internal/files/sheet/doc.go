// Package sheet reads and writes people's tables. It knows no game.
//
//   - [Read] turns an xlsx workbook or separated text into rows that know their lines.
//   - [HeaderReader] finds columns by the names that people give them.
//   - [Cell.Number] and [Cell.Whole] read numbers as people write them.
//   - [CSV] and [Page.WriteXLSX] write tables in which a user's text stays text.
package sheet
