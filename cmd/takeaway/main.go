// Command takeaway solves two-player take-away games.
package main

import (
	"os"

	"example.com/takeaway/internal/ui/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
