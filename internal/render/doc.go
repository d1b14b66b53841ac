// Package render makes what people look at, and knows no game: tables and numbers as text,
// pictures as PNG and GIF, and the colours that they share.
package render
