// Command takeaway-judge answers fibonacci-nim and ring-of-piles in very little memory.
package main

import (
	"os"

	"example.com/takeaway/internal/ui/judge"
)

func main() { os.Exit(judge.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
