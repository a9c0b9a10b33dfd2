package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// workshop is a scratch folder with the programs under test.
type workshop struct {
	dir      string
	takeaway string
	judge    string // takeaway-judge
	launcher string // baseline/launch.cpp, which runs a command and reports its cost
}

func newWorkshop(dir string) (w *workshop, err error) {
	w = &workshop{dir: dir}
	w.takeaway, err = w.buildGo("./cmd/takeaway")
	if err != nil {
		return nil, err
	}
	w.judge, err = w.buildGo("./cmd/takeaway-judge")
	if err != nil {
		return nil, err
	}
	w.launcher, err = w.buildCpp("launch")
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *workshop) path(name string) string { return filepath.Join(w.dir, name) }

func build(compiler string, args ...string) error {
	cmd := exec.Command(compiler, args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", compiler, err, output)
	}
	return nil
}

// buildGo builds a package, and returns the path of its program.
func (w *workshop) buildGo(pkg string) (string, error) {
	program := w.path(filepath.Base(pkg))
	return program, build("go", "build", "-o", program, pkg)
}

// buildCpp builds a baseline, and returns the path of its program.
func (w *workshop) buildCpp(name string, flags ...string) (string, error) {
	compiler := cmp.Or(os.Getenv("CXX"), "g++")
	program := w.path(name)
	source := "bench/baseline/" + name + ".cpp"
	args := append([]string{"-O3", "-o", program, source}, flags...)
	return program, build(compiler, args...)
}

// writeInput makes the file that the next commands read.
func (w *workshop) writeInput(write func(*bufio.Writer)) error {
	file, err := os.Create(w.path("input"))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	write(out)
	return errors.Join(out.Flush(), file.Close())
}
