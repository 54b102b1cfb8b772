package runner

// ReloadInPlace takes the path of a change of language, to the same program.
func (s *Story) ReloadInPlace() ([]Resumption, error) {
	return s.restored(s.core.Translate(s.core.Program))
}

// ForgetFingerprints makes the next save cost what the first does.
func (s *Story) ForgetFingerprints() { s.core.Index = nil }
