package ebreplique

import "github.com/ebreplique/replique/runner"

// Adjustment tells of a variable or a once that a patch did not simply carry over.
type Adjustment = runner.Adjustment

// Adjustments returns those of the last load or reload that has taken effect. They have been logged too.
func (p *Plugin) Adjustments() []Adjustment {
	if p.story == nil {
		return nil
	}
	return p.story.Adjustments()
}

func (p *Plugin) logAdjustments() {
	for _, adjustment := range p.Adjustments() {
		p.Logger().Warn("ebreplique: the scripts have changed: " + adjustment.String())
	}
}
