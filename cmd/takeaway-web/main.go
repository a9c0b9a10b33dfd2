// Command takeaway-web serves Takeaway's web page. `takeaway serve` starts it.
package main

import (
	"os"

	"example.com/takeaway/internal/ui/web"
)

func main() { os.Exit(web.Main(os.Args[1:])) }
