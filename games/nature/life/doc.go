// Package life plays Conway's Life, and any other B/S rule, on a torus.
//
//   - To play: [NewGrid], [Grid.Set], [Grid.Step] and [Grid.Population].
//   - To start from a file: [Parse] and [Grid.Stamp]; to write one, [Grid.WriteRLE].
//   - To store a grid and load it again: [Grid.AppendRow] and [Grid.SetRow].
//
// A grid is divided into tiles, and a step computes only those near a change. Still lifes and
// blinkers cost nothing, and neither does empty space.
package life
