package markdown_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/runner"
)

type playCase struct {
	script, want string
	answers      []int
}

func plays(script, want string, answers ...int) playCase { return playCase{script, want, answers} }

var playCases = map[string][]playCase{
	"breaks": {
		plays("a\nb\n\nc", "a b|c"),
		plays("A: a\\\nB: b  \nC: c     \nd", "<A>a|<B>b|<C>c|d"),
		plays("a\\\\\nb", `a\ b`),
		plays("a\\\\\\\nb", `a\|b`),
		plays("a\\", `a\`),
		plays("\\\na", "a"),
		plays("*a\\\nb* c", "a(i:a)|b c(i:b)"),
		plays("[a\\\nb](x) c", "a(link=x:a)|b c(link=x:b)"),
		plays("´No?´ a\\\nb", "b"),
		plays("> a\n> b\nlazy", "a b lazy"),
	},
	"spacing": {
		plays("a \t b #t <!-- c --> d #u", "a b d(#t)(#u)"),
		plays("https://a.org/b?c&amp;d#top www.a.org#top a.org/b#top e#t #u", "https://a.org/b?c&d#top www.a.org#top a.org/b#top e(#t)(#u)"),
		plays("a<!-- c\nd -->b", "ab"),
		plays("A: &nbsp; a\u00a0", "<A>\u00a0 a\u00a0"),
		plays(`a ´"Who"´ b`, "a   *Zoë*   b"),
		plays(`a ´"Unset"´ b ´"Half"´ ´"Yes"´`, "a  b 2.5 true"),
		plays("a [ b ](x) c", "a b c(link=x:b )"),
		plays("a![ b  ](x)c", "abc(image=x:b)"),
		plays("![](x)", "(image=x:)"),
		plays(`"a" 'b'`, `"a" 'b'`),
	},
	"speakers": {
		plays("A  @a\t#x  :  hi", "<A>hi(#x)"),
		plays("Zoë_2: a\n\nहिंदी: b\n\nZoe\u0308: c\n\nA\u00a0: d", "<Zoë_2>a|<हिंदी>b|<Zoë>c|<A>d"),
		plays(`"A: b" @c: d`, "<A: b>d"),
		plays("> A\n> @a: hi\n\n@a: ho", "<A>hi|<A>ho"),
		plays("2B: a\n\nA@b: c\n\n@a A: d\n\nA&#58; e\n\n\"\": f\n\n: g", `2B: a|A@b: c|@a A: d|A: e|"": f|: g`),
		plays("A:", "<A>"),
		plays("Thanks :D\n\nOh :( no\n\nhttps://a.org\n\n時刻は１０:３０\n\nA :Do", "Thanks :D|Oh :( no|https://a.org|時刻は１０:３０|<A>Do"),
		plays("看板：a\n\nミラ: b\n\nミラ：c", "看板：a|<ミラ>b|<ミラ>c"),
		plays("a: x\n\nA #t: y", "<a>x|<A>y(#t)"),
		plays("A #x #y=a: 1\n\nA #y=b #x: 2 #x", "<A>1(#x)(#y=a)(#y=b)|<A>2(#x)(#y=a)(#y=b)(#x)"),
		plays("a\n\n@n ##default #soft: b\n\nN @n ##default: c ##default", "<N>a(#soft)|<N>b(#soft)|<N>c(#soft)"),
		plays(`´"Coins"´ A: b`, "<A>3 b"),
	},
	"tags": {
		plays(`a #"b c"=d #e="f#g" h#i #1 # #j=2`, "a h #1 # #j=2(#b c=d)(#e=f#g)(#i)"),
		plays("> a #b=\"c\n> d\"", "a(#b=c d)"),
		plays("*a #t*", "a(i:a)(#t)"),
		plays("#t", "(#t)"),
		plays("[*a*#new #k=v](x)#t", "a(link=x:a,k=v,new=true)(i:a)(#t)"),
	},
	"styles": {
		plays("***a*** ~~b~~ ~c~ ~~~d~~~ e_f_g", "a b ~c~ ~~~d~~~ e_f_g(i:a)(b:a)(s:b)"),
		plays("**a *b***c", "a bc(b:a b)(i:b)"),
		plays("[a][r] [r]\n\n[r]: <x y> 'title'", "a r(link=x y:a)(link=x y:r)"),
		plays(`[![a ´"Coins"´](p\_&amp;.png)](x)`, "a 3(link=x:a 3)(image=p_&.png:a 3)"),
		plays("[sigh] a < b!", "[sigh] a < b!"),
	},
	"escapes": {
		plays(`\#a=b \##default \#"c #d" \=> =\> \* \@ \: \\ \a \\#t`, `#a=b ##default #"c #d" => => * @ : \ \a \(#t)`),
		plays(`&#35;a &#x41;&#065; &#0; &nope; \&amp; &copy`, "#a AA \uFFFD &nope; &amp; &copy"),
		plays(`´Say("a\", "&amp;")´`, `>> Say("a\\", "&amp;")`),
		plays(`\=> [a](x)`, "=> a(link=x:a)"),
	},
	"commands": {
		plays("´A()´ ´ B ( \"x\" , \"y,)\" ) ´ ´(\"go\")´", `>> A()|>> B("x", "y,)")|>> do("go")`),
		plays("> ´(\"a\n> b\")´", `>> do("a b")`),
		plays("´A()´ a", "|>> A()|+a"),
		plays("B: ´A()´", "<B>|>> A()"),
		plays("B #s: a ´A()´ b #t ´C()´", "<B>a (#s)(#t)|>> A()|+<B>b|>> C()"),
		plays("a´A()´ ´B()´ ´C()´b", "a|>> A()|>> B()|>> C()|+ b"),
		plays("*a ´A()´ b* **c ´B()´** d", "a (i:a )|>> A()|+b c (i:b)(b:c )|>> B()|+d"),
		plays("N ##default: a\n\n´A()´ => [](#END)", "<N>a|>> A()"),
		plays("´50%´ a ´%´ ´-1%´ ´\"K\"%´", `50% a % -1% "K"%`),
	},
	"conditions": {
		plays("´Yes?´ a\n\n´No?´ b ´A()´ => [](#END)\n\n´Unset?´ c\n\n´\"Wet?\"?´ d\n\n´ is it.late ?´ e", "a|d|e"),
		plays("a ´No?´ => [](#END)\n\n´Yes?´ ´No?´=>[](#END)\n\nb ´Yes?´ => [](#END)\n\nc", "a|b"),
		plays("a\nb\n\n> ´if´\n> ´Coins?´\n>\n> c", "a b|wrong-answer-kind@5"),
		plays("> <!-- why -->\n> ´if´ ´No?´\n>\n> a\n>\n> ´elseif´ ´Yes?´\n>\n> ´else´\n>\n> c\n\nd", "d"),
		plays("> ´if´ ´Yes?´\n>\n> > a\n>\n> - b\n>\n> > ´if´ ´No?´\n> >\n> > c\n>\n> d\n\ne", "a|{b}|b|d|e", 1),
	},
	"scenes": {
		plays("=> [](#b)\n\nA\n===\n\na\n\nB\n---\n\nb\n\n###### C\n\nc", "b|c"),
		plays("=> [](#caf%C3%A9)\n\na\n\n> # Cafe\u0301\n> b", "b"),
		plays("=> [on][r]\n\n[r]: #END\n\na", ""),
		plays("*a => [b](#END)* c\n\nd", "a(i:a)"),
		plays("a =>\u00a0[b](#END)\\\nc", "a"),
		plays("a => <!-- c --> [b](#END)\n\nd", "a"),
		plays("´Yes?´ => [a](https://example.invalid) b\n\nc", "c"),
		plays("=> ![a](x)", "=> a(image=x:a)"),
		plays("# A\n\n=> [](#a)", "step-limit@3"),
	},
	"choices": {
		plays("A #s: x\n\n1) A: *a* ´\"Coins\"´ ´B()´ c #t\n2) d", "<A>x(#s)|[<A>a 3 c(i:a)(#t);d]|<A>a 3 (i:a)(#s)(#t)|>> B()|+<A>c", 1),
		plays("N ##default: x\n\n* a", "<N>x|{a}|<N>a", 1),
		plays("- => [**a** ´\"Coins\"´](#END)\n- A: => [b](#END)", "{a 3(b:a);<A>b}", 1),
		plays("- a\\\n  ´No?´ b\\\n  c\n\nd", "{a}|a|c|d", 1),
		plays("- ´No?´ a\n- ´Yes?´ ´No?´ => [b](#END)\n\nc", "{!a;b}|c", 2),
		plays("- ´No?´\n\n  a\n- <!-- c -->\n  > b", "{!a;b}|b", 2),
		plays("- ´No?´ a\n\nb", "b"),
		plays("- a\n\t- b\n\n\t  c\n\n  d", "{a}|a|{b}|b|c|d", 1, 1),
	},
	"random": {
		plays("1. ´Zero%´ a\n2. ´\"Coins\"%´ B: b\n3. ´No?´ ´Minus%´ c\n\nd", "<B>b|d"),
		plays("- ´100%´\n- ´%´ a\n\nb", "b"),
		plays("- ´0%´ a\n- ´1e2%´\n\n  b", "b"),
		plays("- ´No?´ ´%´ a\n- ´No?´ ´%´ b\n\nc", "c"),
		plays("- ´No?´ ´%´ a\n- ´0%´ b", "zero-weight-total@1"),
		plays("- ´%´ a\n- ´Yes?´\n  ´Minus%´ b", "invalid-weight@3"),
		plays("- ´%´ a\n- ´Yes%´ b", "invalid-weight@2"),
	},
	"not dialogue": {
		plays("---\n# a\n- b\n--- \nc", "c"),
		plays("---\n---\na", "a"),
		plays("---\na", "a"),
		plays("a\n\n---\nb\n---\n\n    c\n\n~~~\nd\n~~~\ne\n| f |\n|---|\n| g |", "a|e"),
		plays("<!-- a\n\nb -->\n<!-- c --> <!-- d -->\n[e]: f", ""),
		plays("> <div>\n> A: *a* #b <!-- c -->\n> </div>", "<div>\nA: *a* #b \n</div>"),
		plays(`a <b x="#c  &amp;">*d*</b> <e@example.invalid>`, `a <b x="#c  &amp;">d</b> <e@example.invalid>(i:d)`),
	},
}

func TestPlay(t *testing.T) {
	for topic, cases := range playCases {
		t.Run(topic, func(t *testing.T) {
			for _, c := range cases {
				for _, script := range []string{c.script, c.script + "\n", "\uFEFF" + strings.ReplaceAll(c.script+"\n", "\n", "\r\n")} {
					p := load(t, script)
					if got := transcript(newRunner(newStory(t, p)), c.answers...); got != c.want {
						t.Errorf("%q\n got %q %s\nwant %q", script, got, places(p.Diagnostics), c.want)
						break
					}
				}
			}
		})
	}
}

func TestJumpsAcrossFiles(t *testing.T) {
	p := load(t, "N ##default: a => [](<act 2/sea.dialogue.md>)\n\n# Home\n\nd => [](main.dialogue.md#last)\n\nskipped\n\n# Last\n\n=> [](end.rep#bye)",
		"act 2/sea.dialogue.md", "b => [](../act%202/sea.dialogue.md#home)\n\n# Home\n\nc => [](../main.dialogue.md#home)",
		"end.rep", ":= bye\ne\n---\n")
	if got, want := transcript(newRunner(newStory(t, p))), "<N>a|b|c|<N>d|e"; got != want {
		t.Errorf("got %q %s, want %q", got, places(p.Diagnostics), want)
	}
}

func TestThePlayerAdvancesOnceThroughACutSpeech(t *testing.T) {
	r := newRunner(newStory(t, load(t, "A: a ´B()´ b ´C()´ c")))
	var waits []string
	for err := r.Start(""); err == nil && r.Running(); err = r.Advance() {
		if r.State() == runner.AtLine && !r.Line().NoWait {
			waits = append(waits, r.Line().Text)
		}
	}
	if got := strings.Join(waits, "|"); got != "c" {
		t.Errorf("waited at %q, want only the last part", got)
	}
}

func TestDrawsFollowTheirWeights(t *testing.T) {
	const draws = 20_000
	for script, shares := range map[string]map[string]float64{
		"- ´60%´ a\n- ´2.5%´ b\n- ´37.5%´ c\n- ´0%´ d":                {"a": .6, "b": .025, "c": .375},
		"- ´50%´ a\n- ´%´ b\n- ´%´ c\n- ´No?´ ´%´ d\n- ´No?´ ´30%´ e": {"a": .5, "b": .25, "c": .25},
		"- ´Coins%´ a\n- ´1%´ b":                                      {"a": .75, "b": .25},
		"- ´Coins%´ a\n- ´%´ b":                                       {"a": .03, "b": .97},
		"- ´150%´ a\n- ´50%´ b\n- ´%´ c":                              {"a": .75, "b": .25},
	} {
		r, drawn := newRunner(newStory(t, load(t, script))), map[string]float64{}
		for range draws {
			drawn[transcript(r)]++
		}
		for text, count := range drawn {
			share := shares[text]
			if spread := 4 * math.Sqrt(draws*share*(1-share)); math.Abs(count-draws*share) > spread || len(drawn) != len(shares) {
				t.Errorf("%q drew %v, want the shares %v", script, drawn, shares)
			}
		}
	}
}

func TestSavingAtEveryStopChangesNothing(t *testing.T) {
	p := load(t, `A: a ´"Coins"´ ´B()´ b

# Loop

- ´%´ heads
- ´%´ tails ´C()´ again

1. ´No?´ shut
2. B: round => [](#loop)
3. out
   > ´if´ ´Yes?´
   >
   > in

last`)
	answers := []int{2, 2, 2, 2, 3}
	want := transcript(newRunner(newStory(t, p)), answers...)

	story := newStory(t, p)
	r := newRunner(story)
	var events []string
	for err := r.Start(""); r.Running(); {
		saved, saveErr := story.Save()
		story = newStory(t, p)
		r = newRunner(story)
		atCommand := false
		if _, loadErr := story.Load(saved); err != nil || saveErr != nil || loadErr != nil {
			t.Fatal(err, saveErr, loadErr)
		}
		for first := true; first || atCommand; first, atCommand = false, r.State() == runner.AtCommand {
			if events = append(events, describe(play.Current(r))); r.State() == runner.AtChoices {
				err, answers = r.Select(answers[0]-1), answers[1:]
			} else {
				err = r.Advance()
			}
		}
	}
	if got := strings.Join(events, "|"); got != want || !strings.HasSuffix(got, "out|in|last") {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
