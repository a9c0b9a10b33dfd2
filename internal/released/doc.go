// Package released holds only tests. They keep the promise that what worked with
// release b3fde0d still does: its Go API, and the files that it wrote or read.
package released
