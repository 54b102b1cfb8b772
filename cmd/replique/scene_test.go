package main

import (
	"regexp"
	"strings"
	"testing"
)

const novel = "../../examples/novel/story"

func TestCheckFindsWhatTheStageWouldLack(t *testing.T) {
	picture, music := read(t, novel, "characters/moth/free.png"), read(t, novel, "sounds/chime.ogg")
	dir := files{
		"story/replique.toml": "", "art/scene.toml": "[commands]\nshow = 'enter'\n[places]\ndoor = 0.9\n",
		"art/backgrounds/Cellar.PNG": picture, "art/backgrounds/torn.png": picture[:len(picture)/2], "art/characters/old-tom/sad.png": picture,
		"art/music/waltz.ogg": music, "art/music/torn.ogg": music[:len(music)*3/4], "art/sounds/bell.wav": music,
		"story/a.dialogue.md": "`music(\"waltz\")` `music(\"jig\")`\n",
		"story/main.rep": `:= start
>> background(cellar, fade)
>> background(celar)
>> background(torn)
>> enter("Old Tom", sad, door, $seconds)
>> enter("Old Tom", lefft)
>> enter($anyone)
>> show(nobody)
>> hide(Tom)
>> music(torn)
>> sound(bell)
>> tint(reddish)
Old Tom: #mood:glad #loud Well.
Ida: #mood:glad I have no picture at all.
---
`}.write(t)
	output, status := run(t, dir, "", "replique", "check", "-f", "short", "--scene", "art", "story")
	for _, want := range []string{
		"a.dialogue.md:1:19: error[missing-asset]: there is no file music/jig",
		"main.rep:3:4: error[missing-asset]: there is no file backgrounds/celar (.png, .jpg, .jpeg); did you mean `cellar`?",
		"main.rep:4:4: error[damaged-asset]: backgrounds/torn.png", "main.rep:6:4: error[missing-asset]: there is no file characters/old_tom/lefft",
		"main.rep:9:4: error[missing-asset]", "main.rep:10:4: error[damaged-asset]", "main.rep:11:4: error[damaged-asset]",
		"main.rep:12:4: error[wrong-argument]", "main.rep:13:1: error[missing-asset]", "9 error(s)",
	} {
		if status != 1 || !strings.Contains(output, want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
	if output, status := run(t, dir, "", "replique", "check", "story"); status != 0 {
		t.Errorf("with no stage: %s", output)
	}
}

func TestCheckKnowsFilesAsPeopleSaveThem(t *testing.T) {
	picture, music := read(t, novel, "characters/moth/free.png"), read(t, novel, "sounds/chime.ogg")
	dir := files{
		"replique.toml": "", "scene.toml": "", "Music/Main Theme.Ogg": music, "music/Mira's theme.ogg": music, "sounds/bell.ogg": "OggS....OpusHead",
		"backgrounds/pier.jpg": "older", "backgrounds/pier.png": picture, "backgrounds/pier.psd": "", "backgrounds/inn.webp": "",
		"main.yarn": `title: Start
---
<<music "main theme">>
<<music "Mira's theme">>
<<sound bell>>
<<background pier>>
<<background inn>>
===
`}.write(t)
	output, _ := run(t, dir, "", "replique", "check", "-f", "short")
	for _, want := range []string{
		`main.yarn:4:\d+: warning.unshippable-name.: music/Mira's theme.ogg: `, `main.yarn:5:.*it is Opus`,
		`main.yarn:6:.*duplicate-asset.: backgrounds/pier.png is used, and not backgrounds/pier.jpg`,
		`main.yarn:7:.*only backgrounds/inn.webp; save it as`, `2 error.s., 2 warning`,
	} {
		if !regexp.MustCompile(want).MatchString(output) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
}

func TestCheckOnlyWarnsWhereTheCommandsMayBeTheGamesOwn(t *testing.T) {
	project := files{"replique.toml": "", "backgrounds/a.png": "", "main.rep": ":= start\n>> show(map)\n---\n"}
	if output, status := run(t, project.write(t), "", "replique", "check"); status != 0 || !strings.Contains(output, "2 | >> show(map)") {
		t.Errorf("status %d: %s", status, output)
	}
	project["scene.toml"] = "[commands]\nshow = 'hide'\n"
	if output, status := run(t, project.write(t), "", "replique", "check"); status != 1 || !strings.Contains(output, "scene.toml:1:") {
		t.Errorf("status %d: %s", status, output)
	}
}

func TestTheNovelLacksNothing(t *testing.T) {
	if output, status := run(t, novel, "", "replique", "check", "-W"); status != 0 {
		t.Error(output)
	}
}
