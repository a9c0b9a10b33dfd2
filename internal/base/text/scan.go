package text

// wordDigits decimal digits always fit in a word: 10^19 < 2^64.
const wordDigits = 19

// wordNumber converts a word of up to wordDigits digits.
func wordNumber(word []byte) (n uint64, ok bool) {
	for _, c := range word {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + uint64(c-'0')
	}
	return n, len(word) <= wordDigits
}

// scanPortable converts text that ends in a space. It reports false if the text
// has anything but spaces, tabs, line ends and numbers of up to wordDigits digits.
func scanPortable(text []byte, numbers []uint64) (count int, plain bool) {
	var n uint64
	digits := 0
	for _, c := range text {
		if c-'0' <= 9 {
			n, digits = n*10+uint64(c-'0'), digits+1
			continue
		}
		if digits > wordDigits || c != '\n' && c != ' ' && c != '\r' && c != '\t' {
			return 0, false
		}
		if digits > 0 {
			numbers[count] = n
			count, n, digits = count+1, 0, 0
		}
	}
	return count, true
}
