package life_test

import (
	"fmt"
	"os"

	"github.com/ludoprobe/ludoprobe/games/nature/life"
)

// The R-pentomino settles after 1,103 generations.
func Example() {
	pattern, _ := life.Parse([]byte("x = 3, y = 3\nb2o$2o$bo!"))
	grid, _ := life.NewGrid(1000, 1000, pattern.Rule)
	grid.Stamp(pattern, 500, 500)
	for range 1103 {
		grid.Step(1)
	}
	fmt.Println(grid.Population())
	// Output: 116
}

// A blinker that lies across the edge of the torus.
func ExampleGrid_Set() {
	grid, _ := life.NewGrid(10, 10, life.Conway)
	for x := -1; x <= 1; x++ {
		grid.Set(x, 0, true)
	}
	grid.Step(1)
	fmt.Println(grid.Alive(0, 9), grid.Alive(9, 0))
	// Output: true false
}

func ExampleGrid_AppendRow() {
	grid, _ := life.NewGrid(100, 2, life.Conway)
	grid.Set(2, 0, true)
	grid.Set(64, 0, true)
	row := grid.AppendRow(nil, 0)
	grid.SetRow(1, row)
	fmt.Println(row, grid.Population())
	// Output: [4 1] 4
}

func ExampleParseRule() {
	highLife, _ := life.ParseRule("23/36")
	_, err := life.ParseRule("/2/3")
	fmt.Println(highLife)
	fmt.Println(err)
	// Output:
	// B36/S23
	// rule "/2/3" is a Generations rule; only two-state B/S rules, such as B3/S23, are played
}

func ExamplePattern_Cells() {
	pattern, _ := life.Parse([]byte("o$2bo!"))
	for x, y := range pattern.Cells() {
		fmt.Println(x, y)
	}
	// Output:
	// 0 0
	// 2 1
}

func ExampleGrid_WriteRLE() {
	glider, _ := life.Parse([]byte("!Name: Glider\n.O\n..O\nOOO"))
	grid, _ := life.NewGrid(8, 6, life.Conway)
	grid.Stamp(glider, 2, 1)
	_ = grid.WriteRLE(os.Stdout)
	// Output:
	// x = 8, y = 6, rule = B3/S23:T8,6
	// $3bo$4bo$2b3o!
}

func ExampleGrid_UseKernel() {
	grid, _ := life.NewGrid(8, 8, life.Conway)
	fmt.Println(grid.UseKernel(life.Kernels()[0]))
	fmt.Println(grid.UseKernel("plane"))
	// Output:
	// <nil>
	// unknown kernel "plane"; did you mean "plain"?
}
