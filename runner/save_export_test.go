package runner

// ForgetFingerprints makes the next save cost what the first does.
func (s *Story) ForgetFingerprints() { s.index = nil }
