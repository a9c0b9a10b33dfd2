package emit

import "strings"

// Languages are the languages in which a solution can be written.
var Languages = []string{"cpp", "python", "go"}

func dialectOf(language string) dialect {
	switch language {
	case "cpp":
		return cpp()
	case "python":
		return python()
	}
	return golang()
}

func cpp() dialect {
	return dialect{
		comment: "//", end: ";", open: " {", close: "}",
		types: map[string]string{"": "void", "int": "ll", "bool": "bool", "[]int": "vector<ll>"},
		calls: map[string]string{"listOf": "%s", "len": "(ll)%s.size()", "push": "%s.push_back(%s)", "zeros": "vector<ll>(%s)", "order": "sort(%[1]s.begin(), %[1]s.end())",
			"say": "fputs(%s, stdout)", "sayNumber": `printf("%%lld", (ll)(%s))`},
		function: "%[3]s %[1]s(%[2]s)", parameter: "%[2]s %[1]s",
		declareInt: "ll %s = %s;", declareList: "vector<ll> %s = %s;", table: "const vector<ll> %s = {%s};", emptyList: "vector<ll> %s;",
		slice: "vector<ll>(%[1]s.begin() + %[2]s, %[1]s.end())",
		count: "for (ll %[1]s = %[2]s; %[1]s < %[3]s; %[1]s++)", each: "for (ll %s : %s)", while: "while (%s)", when: "if (%s)", also: "} else",
		helpers: map[string]string{
			"more":       "bool more() {\n    char c;\n    return scanf(\" %c\", &c) == 1 && ungetc(c, stdin) != EOF;\n}",
			"readNumber": "ll readNumber() {\n    ll n = 0;\n    return scanf(\"%lld\", &n) == 1 ? n : 0;\n}",
			"readCells":  "vector<ll> readCells() {\n    static char word[100001];\n    return scanf(\"%100000s\", word) == 1 ? vector<ll>(word, word + strlen(word)) : vector<ll>();\n}",
		},
		head: func(string) string {
			return "#include <algorithm>\n#include <cstdio>\n#include <cstring>\n#include <vector>\nusing namespace std;\ntypedef long long ll;\n"
		},
		foot: "\nint main() { run(); }\n",
	}
}

func python() dialect {
	return dialect{
		comment: "#", open: ":",
		words: map[string]string{"&&": "and", "||": "or", "!": "not ", "/": "//", "true": "True", "false": "False"},
		calls: map[string]string{"listOf": "%s", "push": "%s.append(%s)", "zeros": "[0] * (%s)", "order": "%s.sort()", "say": "out.append(%s)", "sayNumber": "out.append(str(%s))",
			"more": "len(words) > 0", "readNumber": "int(words.pop() if words else 0)", "readCells": "list(words.pop())"},
		function: "def %[1]s(%[2]s)", parameter: "%[1]s",
		declareInt: "%s = %s", declareList: "%s = %s", table: "%s = [%s]", emptyList: "%s = []", slice: "%s[%s:]",
		count: "for %s in range(%s, %s)", each: "for %s in %s", while: "while %s", when: "if %s", also: "else",
		head: func(string) string { return "import sys\n\nwords = sys.stdin.buffer.read().split()[::-1]\nout = []\n" },
		foot: "\nrun()\nsys.stdout.write(\"\".join(out))\n",
	}
}

func golang() dialect {
	return dialect{
		comment: "//", open: " {", close: "}",
		types: map[string]string{"int": "int64", "bool": "bool", "[]int": "[]int64"},
		calls: map[string]string{"listOf": "%s", "len": "int64(len(%s))", "push": "%[1]s = append(%[1]s, %[2]s)", "zeros": "make([]int64, %s)",
			"order": "sort.Slice(%[1]s, func(i, j int) bool { return %[1]s[i] < %[1]s[j] })", "say": "out.WriteString(%s)", "sayNumber": "out.WriteString(strconv.FormatInt(%s, 10))"},
		function: "func %s(%s) %s", parameter: "%s %s",
		declareInt: "var %s int64 = %s", declareList: "%s := %s", table: "var %s = []int64{%s}", emptyList: "var %s []int64", slice: "%s[%s:]",
		count: "for %[1]s := int64(%[2]s); %[1]s < %[3]s; %[1]s++", each: "for _, %s := range %s", while: "for %s", when: "if %s", also: "} else",
		helpers: map[string]string{
			"more":       "func more() bool { return ahead }",
			"readNumber": "func readNumber() int64 {\n\tn, _ := strconv.ParseInt(in.Text(), 10, 64)\n\tahead = in.Scan()\n\treturn n\n}",
			"readCells":  "func readCells() (cells []int64) {\n\tfor _, c := range in.Bytes() {\n\t\tcells = append(cells, int64(c))\n\t}\n\tahead = in.Scan()\n\treturn cells\n}",
		},
		head: func(body string) string {
			imports := "\t\"bufio\"\n\t\"os\"\n"
			for _, name := range []string{"sort", "strconv"} {
				if strings.Contains(body, name+".") {
					imports += "\t\"" + name + "\"\n"
				}
			}
			return "package main\n\nimport (\n" + imports + ")\n\nvar in, out = bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)\nvar ahead bool // in holds the next word\n"
		},
		foot: "\nfunc main() {\n\tin.Split(bufio.ScanWords)\n\tahead = in.Scan()\n\trun()\n\tout.Flush()\n}\n",
	}
}
