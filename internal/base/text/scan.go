package text

// wordDigits decimal digits always fit in a machine word: 10^19 < 2^64.
const wordDigits = 19

// wordNumber converts a word of up to wordDigits digits. A longer one may wrap
// around, and is refused.
func wordNumber(word []byte) (n uint64, ok bool) {
	for _, c := range word {
		digit := c - '0' // a byte below '0' wraps to above 9
		if digit > 9 {
			return 0, false
		}
		n = n*10 + uint64(digit)
	}
	return n, len(word) <= wordDigits
}

// scanPortable converts text that ends in a space. It reports false if the text
// has anything but spaces, tabs, line ends and numbers of up to wordDigits digits.
func scanPortable(text []byte, numbers []uint64) (count int, plain bool) {
	var n uint64
	digits := 0
	for _, c := range text {
		digit := c - '0'
		if digit <= 9 {
			n = n*10 + uint64(digit) // wraps only beyond wordDigits
			digits++
			continue
		}
		if digits > wordDigits || c != '\n' && c != ' ' && c != '\r' && c != '\t' {
			return 0, false
		}
		if digits > 0 {
			numbers[count] = n
			count++
			n, digits = 0, 0
		}
	}
	return count, true
}
