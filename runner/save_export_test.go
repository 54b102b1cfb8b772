package runner

import "github.com/ebreplique/replique/dialogue"

// ReloadInPlace takes the path of a change of language, to the same program.
func (s *Story) ReloadInPlace() ([]Resumption, error) {
	return s.reload(s.program, dialogue.Translated)
}

// ForgetFingerprints makes the next save cost what the first does.
func (s *Story) ForgetFingerprints() { s.index = nil }
