// Package render makes what people look at, and knows no game: tables and numbers as text,
// charts and drawings as SVG and PNG, pixel maps as PNG and GIF,
// and the colours that they share.
package render
