package textformat

// Size is the bytes that the section prints.
func (s *Section) Size() (size int) {
	s.print(func(text string) { size += len(text) })
	return size
}
