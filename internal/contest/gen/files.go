package gen

import (
	"io/fs"
	"os"
	"path/filepath"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
)

// File is one file of a set of tests. Its content is made only when it is written.
type File struct {
	Name    string
	Content func(*budget.Work) ([]byte, error)
}

func fixedFile(name, content string) File {
	return File{Name: name, Content: func(*budget.Work) ([]byte, error) { return []byte(content), nil }}
}

// Pairs returns an input and an answer for each test. If kind is empty, the kinds are mixed.
//
// Only one test is held at a time, and an answer is to the input made last. So the
// contents must be asked for in order, as Save does.
func (g *Generator) Pairs(count int, kind, folder, extension string) (files []File) {
	var latest Test
	answer := func(work *budget.Work) ([]byte, error) { return g.judge.Output(work, latest.Cases) }
	for index := range count {
		testKind := kind
		if kind == "" {
			testKind = KindOf(index)
		}
		input := func(work *budget.Work) ([]byte, error) {
			test, err := g.Make(work, index, testKind)
			if err != nil {
				return nil, err
			}
			latest = test
			return g.judge.Write(test.Cases), nil
		}
		name := filepath.Join(folder, testName(index, testKind))
		files = append(files, File{Name: name + ".in", Content: input}, File{Name: name + extension, Content: answer})
	}
	return files
}

// Save writes the files under a folder. Unless forced, it writes none if any exists.
func Save(work *budget.Work, folder string, files []File, force bool) error {
	if !force {
		if err := checkAbsent(folder, files); err != nil {
			return err
		}
	}
	for _, file := range files {
		content, err := file.Content(work)
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(folder, file.Name), content); err != nil {
			return err
		}
	}
	return nil
}

func checkAbsent(folder string, files []File) error {
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		if _, err := os.Lstat(path); err == nil {
			return fault.Invalid.Errorf("%s exists, so nothing was written: give --force to overwrite", path)
		}
	}
	return nil
}

// writeFile writes a file, and any folder that it needs. One with no extension is a script.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if filepath.Ext(path) == "" {
		mode = 0o777
	}
	return os.WriteFile(path, content, mode)
}
