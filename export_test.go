package takeaway

// Advice is how the library words each remedy.
var Advice = advice
