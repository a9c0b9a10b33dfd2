// Package programs builds and runs stand-alone programs for tests, as a contest's judge
// would: each from its own unchanged source, by the oldest standard that Takeaway promises.
package programs

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/takeaway/internal/pattern/code"
	"example.com/takeaway/internal/testkit"
)

// Program is a source that is ready to run.
type Program struct {
	Language, Source string
	Command          []string
}

// Languages returns the languages to test. A short run has only the one that needs no compiler.
func Languages() []string {
	if testing.Short() {
		return []string{"python"}
	}
	return code.Languages
}

// Build returns a program for each source, which lasts as long as the test. Much of the
// cost is for each call, so give all the sources at once.
func Build(t testing.TB, language string, sources ...string) []Program {
	t.Helper()
	w := workshop{t, t.TempDir()}
	var commands [][]string
	switch language {
	case "cpp":
		commands = w.buildCpp(sources)
	case "go":
		commands = w.buildGo(sources)
	case "python":
		commands = w.savePython(sources)
	default:
		t.Fatalf("there is no way to build %s", language)
	}
	built := make([]Program, len(sources))
	for i, source := range sources {
		built[i] = Program{language, source, commands[i]}
	}
	return built
}

// Output runs the program on an input. It fails the test if the program crashes, hangs
// or, on Linux, asks for more than 1 GiB.
func (p Program) Output(t testing.TB, input []byte) []byte {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := p.Command
	if runtime.GOOS == "linux" {
		command = slices.Concat([]string{"/bin/sh", "-c", `ulimit -d 1048576; exec "$@"`, "sh"}, command)
	}
	var stderr bytes.Buffer
	run := exec.CommandContext(ctx, command[0], command[1:]...)
	run.Stdin, run.Stderr = bytes.NewReader(input), &stderr
	output, err := run.Output()
	if err != nil {
		t.Fatalf("%s: %v: %.1000s\ninput:\n%.300s\nsource:\n%.5000s", p.Language, err, &stderr, input, p.Source)
	}
	return output
}

// workshop is the folder of one build.
type workshop struct {
	t   testing.TB
	dir string
}

// save writes a file, and returns its path.
func (w workshop) save(name, content string) string {
	w.t.Helper()
	path := filepath.Join(w.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		w.t.Fatal(err)
	}
	return path
}

// run runs a tool in the folder, and returns what it prints.
func (w workshop) run(tool string, args ...string) string {
	w.t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(testkit.Need(w.t, tool), args...)
	cmd.Dir, cmd.Stderr = w.dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", tool, err, &stderr)
	}
	return strings.TrimSpace(string(output))
}

var includeLine = regexp.MustCompile(`(?m)^#include .*\n`)

// buildCpp compiles the headers once, which is most of the work for a small program. A
// source gets just the headers that it names, so one that it forgets is still missed.
func (w workshop) buildCpp(sources []string) (commands [][]string) {
	w.t.Helper()
	compile := func(args ...string) {
		w.run("g++", slices.Concat([]string{"-std=c++11", "-pedantic-errors", "-O1"}, args)...)
	}
	headers := map[string]string{} // by their text
	for i, source := range sources {
		includes := strings.Join(includeLine.FindAllString(source, -1), "")
		if headers[includes] == "" {
			headers[includes] = w.save(fmt.Sprintf("p%d.h", i), includes)
			compile("-x", "c++-header", headers[includes])
		}
		file := w.save(fmt.Sprintf("p%d.cpp", i), source)
		program := strings.TrimSuffix(file, ".cpp")
		compile("-include", headers[includes], "-o", program, file)
		commands = append(commands, []string{program})
	}
	return commands
}

// buildGo builds every source by one command. Its flags leave the standard library as
// go test has just compiled it, so even a new machine finds that in the cache.
func (w workshop) buildGo(sources []string) (commands [][]string) {
	w.t.Helper()
	w.save("go.mod", "module programs\n\ngo 1.18\n")
	bin := filepath.Join(w.dir, "bin") + string(filepath.Separator)
	for i, source := range sources {
		name := fmt.Sprint("p", i)
		w.save(filepath.Join(name, "main.go"), source)
		commands = append(commands, []string{bin + name})
	}
	w.run("go", "build", "-buildvcs=false", "-gcflags=-lang=go1.18", "-ldflags=-s -w", "-o", bin, "./...")
	return commands
}

// savePython goes straight to the interpreter, with no site packages. The python3 of a
// version manager is a script that takes ten times as long to start.
func (w workshop) savePython(sources []string) (commands [][]string) {
	w.t.Helper()
	python := w.run("python3", "-c", "import sys; print(sys.executable)")
	for i, source := range sources {
		file := w.save(fmt.Sprintf("p%d.py", i), source)
		commands = append(commands, []string{python, "-S", file})
	}
	return commands
}
