package engine

// ExactJSON rewrites JSON into the form that the generated codec reads with no loss.
func ExactJSON(text []byte) []byte { return forGodot(text) }
