package check

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// poolFacts holds the pools that a script names: in its storylets, in picks, and in calls of storylets.
type poolFacts struct{ storylets, picks, counts []mention }

func (c *checker) storylet(node *tree.Node) {
	if node.Storylet == nil {
		return
	}
	c.storylets = append(c.storylets, mention{node.Storylet.PoolSpan, node.Storylet.Pool})
	if len(node.Params) > 0 && node.Params[0].Default == nil {
		c.report.Errorf(node.Storylet.Span, "wrong-node-arity", "a pick passes no arguments to a storylet; give each parameter of `%s` a default", node.Name)
	}
}

// linkPools reports the pools that have no node. A pick is a detour to each
// node of its pool, so its script becomes a caller of theirs.
func (p *pass) linkPools() {
	p.pools = map[string][]*script{}
	for _, s := range p.scripts {
		for _, pool := range s.storylets {
			if members := p.pools[pool.name]; len(members) == 0 || members[len(members)-1] != s {
				p.pools[pool.name] = append(members, s)
			}
		}
	}
	for _, s := range p.scripts {
		linked := map[string]bool{}
		for _, pool := range s.picks {
			p.needPool(s, pool, diag.Error)
			if !linked[pool.name] {
				linked[pool.name] = true
				for _, member := range p.pools[pool.name] {
					member.callers = append(member.callers, s)
				}
			}
		}
		for _, pool := range s.counts {
			p.needPool(s, pool, diag.Warning) // the game may have a function of that name
		}
	}
}

func (p *pass) needPool(s *script, pool mention, severity diag.Severity) {
	if p.pools[pool.name] == nil {
		found := s.report.Add(severity, pool.Span, "unknown-pool",
			"no node is in the pool `"+pool.name+"`: start one with `[storylet "+pool.name+"]`, here or in a folder that has a "+schema.FileName)
		suggest(found, s.source, pool.Span, pool, p.closest(pool.name, maps.Keys(p.pools)))
	}
}

// reportBrokenPools runs once errors are spread.
func (p *pass) reportBrokenPools() {
	for _, s := range p.scripts {
		if s.cause == nil {
			continue
		}
		for _, pool := range s.picks {
			members := p.pools[pool.name]
			if at := slices.IndexFunc(members, func(member *script) bool { return member.cause != nil && member.cause.File != s.source.Path }); at >= 0 {
				cause := members[at].cause
				s.report.Errorf(pool.Span, usualCodes.IntoBroken, "a storylet of the pool `%s` is in a file that cannot be played, so this one cannot be either; fix its errors first", pool.name).
					Related = []diag.Note{{Place: cause.Place, Message: cause.Message}}
			}
		}
	}
}
