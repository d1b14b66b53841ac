// Package life plays Conway's Life, and any other B/S rule, on a torus.
//
//   - To play: [NewGrid], [Grid.Set], [Grid.Step] and [Grid.Population].
//   - To start from a file: [Parse] and [Grid.Stamp]; to write one, [Grid.WriteRLE].
//   - To store a grid and load it again: [Grid.AppendRow] and [Grid.SetRow].
//
// A grid stores one bit for each cell, and is stepped by bit-sliced SIMD kernels. It is divided into tiles, and a
// step computes only the tiles near a change. So empty space, still lifes and blinkers cost nothing.
package life
