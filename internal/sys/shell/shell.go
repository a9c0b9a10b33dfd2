// Package shell writes words so that a POSIX shell reads them back as they are.
package shell

import "strings"

// plain is the characters that a shell takes as themselves anywhere in a word.
const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+"

// Join returns a command line of the words, which may hold any byte but 0.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// quote puts a word in single quotes, unless it needs none. Within them only the
// quote itself is special, so each of those closes them, is escaped, and opens them again.
func quote(word string) string {
	allPlain := strings.Trim(word, plain) == ""
	if allPlain && word != "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
