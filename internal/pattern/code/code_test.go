package code_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/pattern/code"
	"example.com/takeaway/internal/testkit/programs"
)

func sourceOf(t *testing.T, p *code.Program, language string, heading ...string) string {
	t.Helper()
	source, err := p.Source(language, heading...)
	if err != nil {
		t.Fatalf("%s: %v", language, err)
	}
	return source
}

func running(statements string) *code.Program {
	p := new(code.Program)
	p.Define("func run() {\n" + statements + "\n}")
	return p
}

// mustPrint runs a program in each language.
func mustPrint(t *testing.T, p *code.Program, input, want string, heading ...string) {
	t.Helper()
	for _, language := range programs.Languages() {
		built := programs.Build(t, language, sourceOf(t, p, language, heading...))
		got := string(built[0].Output(t, []byte(input)))
		if strings.ReplaceAll(got, "\r\n", "\n") != want {
			t.Errorf("%s prints\n%s\nwant\n%s", language, got, want)
		}
	}
}

const helpers = `
func isOdd(n int) bool {
	return n%2 == 1
}

func pairOf(a int, b int) []int {
	var pair []int
	push(pair, a)
	push(pair, b)
	return pair
}

func sayUnless(quiet bool, n int) {
	if quiet {
		return
	}
	sayNumber(n)
}

func factorial(n int) int {
	if n == 0 {
		return 1
	}
	return n * factorial(n-1)
}`

var constructs = []struct{ name, statements, input, want string }{
	{"arithmetic", "sayNumber(7/2*10 + 7%4 - -1)", "", "34"},
	{"bits", "sayNumber(((6 & 3) | (1 << 4)) ^ (12 >> 2))", "", "17"},
	{"64 bits", "n := 2000000000\nn *= 1000000000\nsayNumber(4*n/3)", "", "2666666666666666666"},
	{"assignments", "n := 9\nn /= 2\nn += 5\nn %= 6\nn ^= 8\nn++\nn -= 2\nn--\nsayNumber(n)", "", "9"},
	{"logic", "if !isOdd(2) && (false || true) {\nsay(\"yes\")\n}", "", "yes"},
	{"else", "if isOdd(2) {\nsay(\"odd\")\n} else {\nsay(\"even\")\n}", "", "even"},
	{"counting", "for i := 2; i < 5; i++ {\nsayNumber(i)\n}", "", "234"},
	{"each", "for _, x := range pairOf(7, 8) {\nsayNumber(x)\n}", "", "78"},
	{
		"while, continue and break",
		"n := 0\nfor n < 9 {\nn++\nif isOdd(n) {\ncontinue\n}\nif n > 5 {\nbreak\n}\nsayNumber(n)\n}", "", "24",
	},
	{"early return", "sayUnless(true, 1)\nsayUnless(false, 2)", "", "2"},
	{"recursion", "sayNumber(factorial(20))", "", "2432902008176640000"},
	{"lists", "a := zeros(2)\na[0] = 5\npush(a, 3)\norder(a)\nsayList(a)\nsayNumber(len(a))", "", "0 3 53"},
	{"a list by another name", "a := pairOf(1, 2)\nb := a\nsayList(b)", "", "1 2"},
	{"slices", "a := pairOf(1, 2)\nb := a[1:]\nsayList(b)\nsayList(b[1:])", "", "2"},
	{"table", "sayNumber(len(SQUARES) + SQUARES[24])", "", "601"},
	{"reading", "n := readNumber()\nsayList(readList(n))", " 2\r\n\t2000000000000000000  5\n", "2000000000000000000 5"},
	{"cells", "sayList(readCells())", "X.9\n", "88 46 57"},
	{"the longest word", "sayNumber(len(readCells()))", strings.Repeat("9", code.LongestWord) + "\n", "100000"},
	{"unused input", "n := readNumber()\na := readList(2)\nsayNumber(readNumber())", "1 2 3 4\n", "4"},
	{"the end of input", "for more() {\nsayNumber(readNumber())\n}\nsayNumber(readNumber())", "1 2 \n\n", "120"},
}

func TestEachConstructMeansTheSameInEachLanguage(t *testing.T) {
	t.Parallel()
	var squares []int
	for n := range 25 {
		squares = append(squares, n*n)
	}
	p := new(code.Program)
	code.Table(p, "SQUARES", "More than one line of entries.", squares)
	p.Define(helpers)
	var calls, input, want string
	for i, c := range constructs {
		p.Define(fmt.Sprintf("func construct%d() {\n%s\n}", i, c.statements))
		calls += fmt.Sprintf("say(%q)\nconstruct%d()\nsay(%q)\n", c.name+": ", i, "\n")
		input += c.input
		want += c.name + ": " + c.want + "\n"
	}
	p.Define("func run() {\n" + calls + "}")
	mustPrint(t, p, input, want)
}

func TestLiteralsArePrintedAsTheyAre(t *testing.T) {
	t.Parallel()
	const text = "\"quoted\" 'too' \\n\\ %d%% {x} ??/ ???= ??1 \t\r. // # /* é 胜 \x1b\f\n"
	mustPrint(t, running("say("+code.Literal(text)+")"), "", text)
}

func TestAnyNameCanBeAnInput(t *testing.T) {
	t.Parallel()
	names := strings.Fields("n N i j _ in out len run more class def func None NULL y1 words ll in_n")
	var statements, input, want string
	for i, name := range names {
		statements += code.Input(name) + " := readNumber()\n"
		input += fmt.Sprintln(i)
		want += fmt.Sprint(i)
	}
	for _, name := range names {
		statements += "for i := 0; i < 1; i++ {\nsayNumber(" + code.Input(name) + " + i)\n}\n"
	}
	mustPrint(t, running(statements), input, want)
}

// Python looks in the first two lines for the name of an encoding.
func TestAHeadingIsOnlyAComment(t *testing.T) {
	t.Parallel()
	mustPrint(t, running(`say("ran")`), "", "ran", "Decoding: a game", "with coding=none")
}

func TestWhatIsNotUsedIsLeftOut(t *testing.T) {
	p := new(code.Program)
	kept := code.Table(p, "ENTRIES", "A kept table.", []int{1})
	dropped := code.Table(p, "ENTRIES", "An idle table.", []int{2})
	const inner = "// A kept function.\nfunc inner() int {\n// A kept step.\nreturn %s[0]\n}"
	p.Define(fmt.Sprintf(inner, kept))
	p.Define("// An idle function.\nfunc idle() int {\n// An idle step.\nreturn readNumber() + " + dropped + "[0]\n}")
	p.Define(fmt.Sprintf(inner, kept)) // as when two rules need it
	p.Define("func outer() int {\nreturn inner()\n}")
	p.Define("func run() {\nsayNumber(outer())\n}")
	for _, language := range code.Languages {
		source := sourceOf(t, p, language)
		for _, comment := range []string{"A kept table.", "A kept function.", "A kept step."} {
			if strings.Count(source, comment) != 1 {
				t.Errorf("%q should come once in\n%s", comment, source)
			}
		}
		for _, unused := range []string{"idle", dropped, "readNumber", "readList", "sayList"} {
			if strings.Contains(source, unused) {
				t.Errorf("%s is in\n%s", unused, source)
			}
		}
	}
}

func TestWhatIsOutsideThePortablePartIsRefused(t *testing.T) {
	for _, statements := range []string{
		"switch {\n}",
		"defer run()",
		"a := []int{1}",
		"sayNumber(math.MaxInt)",
		"if true {\nrun()\n} else if false {\nrun()\n}",
	} {
		_, err := running(statements).Source("python")
		if err == nil || !strings.Contains(err.Error(), "cannot translate") {
			t.Errorf("%q: got %v", statements, err)
		}
	}
}

func TestAnUnknownLanguageIsTheUsersMistake(t *testing.T) {
	_, err := running("run()").Source("rust")
	if !errors.Is(err, fault.Invalid) || !strings.Contains(err.Error(), "cpp, python, go") {
		t.Errorf("got %v", err)
	}
}
