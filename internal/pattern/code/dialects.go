package code

import (
	"fmt"
	"go/format"
)

// Languages are the languages in which a program can be written: C++11, Python 3.8 and Go 1.18.
var Languages = []string{"cpp", "python", "go"}

// dialect is how one language writes each construct. Most fields are formats.
type dialect struct {
	comment      string
	endStatement string
	openBlock    string
	closeBlock   string

	types map[string]string
	words map[string]string // operators and constants that differ from Go's
	calls map[string]string // built-in functions, given their arguments

	function    string // name, parameters, result
	parameter   string // name, type
	declareInt  string // name, value
	declareList string // name, value
	emptyList   string // name
	table       string // name, entries
	slice       string // list, first index

	countingLoop string // variable, first, end
	eachLoop     string // variable, list
	whileLoop    string // condition
	ifHead       string // condition
	elseHead     string

	helpers map[string]string // built-in functions that need a definition
	head    func(used map[string]bool) string
	foot    string
	finish  func(source string) (string, error)
}

func dialectOf(language string) (d dialect, known bool) {
	switch language {
	case "cpp":
		return cpp(), true
	case "python":
		return python(), true
	case "go":
		return golang(), true
	}
	return d, false
}

func unchanged(source string) (string, error) { return source, nil }

func cpp() dialect {
	const head = `#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;
typedef long long ll;
`
	const more = `bool more() {
    char c;
    return scanf(" %c", &c) == 1 && ungetc(c, stdin) != EOF;
}`
	const readNumber = `ll readNumber() {
    ll n = 0;
    return scanf("%lld", &n) == 1 ? n : 0;
}`
	readCells := fmt.Sprintf(`vector<ll> readCells() {
    static char word[%d];
    return scanf("%%%ds", word) == 1 ? vector<ll>(word, word + strlen(word)) : vector<ll>();
}`, LongestWord+1, LongestWord)
	return dialect{
		comment: "//", endStatement: ";", openBlock: " {", closeBlock: "}",
		types: map[string]string{"": "void", "int": "ll", "bool": "bool", "[]int": "vector<ll>"},
		calls: map[string]string{
			"len":       "(ll)%s.size()",
			"push":      "%s.push_back(%s)",
			"zeros":     "vector<ll>(%s)",
			"order":     "sort(%[1]s.begin(), %[1]s.end())",
			"say":       "fputs(%s, stdout)",
			"sayNumber": `printf("%%lld", (ll)(%s))`,
		},
		function:     "%[3]s %[1]s(%[2]s)",
		parameter:    "%[2]s %[1]s",
		declareInt:   "ll %s = %s;",
		declareList:  "vector<ll> %s = %s;",
		emptyList:    "vector<ll> %s;",
		table:        "const vector<ll> %s = {%s};",
		slice:        "vector<ll>(%[1]s.begin() + %[2]s, %[1]s.end())",
		countingLoop: "for (ll %[1]s = %[2]s; %[1]s < %[3]s; %[1]s++)",
		eachLoop:     "for (ll %s : %s)",
		whileLoop:    "while (%s)",
		ifHead:       "if (%s)",
		elseHead:     "} else",
		helpers:      map[string]string{"more": more, "readNumber": readNumber, "readCells": readCells},
		head:         func(map[string]bool) string { return head },
		foot:         "\nint main() { run(); }\n",
		finish:       unchanged,
	}
}

func python() dialect {
	const head = `import sys

words = sys.stdin.buffer.read().split()[::-1]
out = []
`
	return dialect{
		comment: "#", openBlock: ":",
		words: map[string]string{
			"&&": "and", "||": "or", "!": "not ",
			"/": "//", "/=": "//=",
			"true": "True", "false": "False",
		},
		calls: map[string]string{
			"push":       "%s.append(%s)",
			"zeros":      "[0] * (%s)",
			"order":      "%s.sort()",
			"say":        "out.append(%s)",
			"sayNumber":  "out.append(str(%s))",
			"more":       "len(words) > 0",
			"readNumber": "int(words.pop() if words else 0)",
			"readCells":  "list(words.pop())",
		},
		function:     "def %[1]s(%[2]s)",
		parameter:    "%[1]s",
		declareInt:   "%s = %s",
		declareList:  "%s = %s",
		emptyList:    "%s = []",
		table:        "%s = [%s]",
		slice:        "%s[%s:]",
		countingLoop: "for %s in range(%s, %s)",
		eachLoop:     "for %s in %s",
		whileLoop:    "while %s",
		ifHead:       "if %s",
		elseHead:     "else",
		head:         func(map[string]bool) string { return head },
		foot:         "\nrun()\nsys.stdout.write(\"\".join(out))\n",
		finish:       unchanged,
	}
}

func golang() dialect {
	const readNumber = `func readNumber() int64 {
	n, _ := strconv.ParseInt(in.Text(), 10, 64)
	ahead = in.Scan()
	return n
}`
	const readCells = `func readCells() (cells []int64) {
	for _, c := range in.Bytes() {
		cells = append(cells, int64(c))
	}
	ahead = in.Scan()
	return cells
}`
	foot := fmt.Sprintf(`
func main() {
	in.Buffer(nil, %d)
	in.Split(bufio.ScanWords)
	ahead = in.Scan()
	run()
	out.Flush()
}
`, 2*LongestWord)
	return dialect{
		comment: "//", openBlock: " {", closeBlock: "}",
		types: map[string]string{"int": "int64", "bool": "bool", "[]int": "[]int64"},
		calls: map[string]string{
			"len":       "int64(len(%s))",
			"push":      "%[1]s = append(%[1]s, %[2]s)",
			"zeros":     "make([]int64, %s)",
			"order":     "sort.Slice(%[1]s, func(i, j int) bool { return %[1]s[i] < %[1]s[j] })",
			"say":       "out.WriteString(%s)",
			"sayNumber": "out.WriteString(strconv.FormatInt(%s, 10))",
		},
		function:     "func %s(%s) %s",
		parameter:    "%s %s",
		declareInt:   "var %s int64 = %s",
		declareList:  "%s := %s",
		emptyList:    "var %s []int64",
		table:        "var %s = []int64{%s}",
		slice:        "%s[%s:]",
		countingLoop: "for %[1]s := int64(%[2]s); %[1]s < %[3]s; %[1]s++",
		eachLoop:     "for _, %s := range %s",
		whileLoop:    "for %s",
		ifHead:       "if %s",
		elseHead:     "} else",
		helpers: map[string]string{
			"more":       "func more() bool { return ahead }",
			"readNumber": readNumber,
			"readCells":  readCells,
		},
		head: goHead,
		foot: foot,
		finish: func(source string) (string, error) {
			formatted, err := format.Source([]byte(source))
			return string(formatted), err
		},
	}
}

// goHead imports just what is used, since Go refuses anything more.
func goHead(used map[string]bool) string {
	imports := "\t\"bufio\"\n\t\"os\"\n"
	if used["order"] {
		imports += "\t\"sort\"\n"
	}
	if used["sayNumber"] || used["readNumber"] {
		imports += "\t\"strconv\"\n"
	}
	return "package main\n\nimport (\n" + imports + `)

var in, out = bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
var ahead bool // in holds the next word
`
}
