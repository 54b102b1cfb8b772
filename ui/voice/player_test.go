package voice

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/internal/fixture"
)

const (
	rate       = 48000
	frameBytes = 8
	tickBytes  = rate / 60 * frameBytes
)

// recorder is a device that keeps what it is given, a tick's worth at a time.
type recorder struct {
	locked, stuck bool
	tracks        []*track
}

type track struct {
	source         io.Reader
	sound          []byte
	volume         float64
	playing, ended bool
}

func (*recorder) open()           {}
func (r *recorder) ready() bool   { return !r.locked }
func (*recorder) sampleRate() int { return rate }
func (r *recorder) channel(samples io.Reader) channel {
	r.tracks = append(r.tracks, &track{source: samples})
	return r.tracks[len(r.tracks)-1]
}

func (t *track) Play()                    { t.playing = !t.ended }
func (t *track) Pause()                   { t.playing = false }
func (t *track) IsPlaying() bool          { return t.playing }
func (t *track) SetVolume(volume float64) { t.volume = volume }
func (t *track) Close() error             { t.playing, t.ended = false, true; return nil }

func (r *recorder) mix() {
	for _, t := range r.tracks {
		if t.playing && !r.stuck {
			buffer := make([]byte, tickBytes)
			n, err := t.source.Read(buffer)
			t.sound, t.playing, t.ended = append(t.sound, buffer[:n]...), err == nil, err != nil
		}
	}
}

func sample(sound []byte, frame int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(sound[frame*frameBytes:]))
}

// twoClips has a second of level 1 for the line a, and of level 2 for b.
func twoClips() fstest.MapFS {
	return fstest.MapFS{"voice/en/a.wav": {Data: fixture.Level(1, 60)}, "voice/en/b.wav": {Data: fixture.Level(2, 60)}}
}

const twoLines = "One. #id:a\nTwo. #id:b"

type scene struct {
	*Player
	recorder
	t       *testing.T
	scripts fstest.MapFS
	handle  *assets.Handle
	runner  *ebreplique.Runner
	box     *ui.Box
	log     bytes.Buffer
}

// play runs a test in which decoding always keeps up, and fails it if a goroutine is left behind.
func play(t *testing.T, body string, clips fs.FS, test func(*scene)) {
	playFile(t, "main.rep", ":= start\n"+body+"\n---\n", clips, test)
}

func playFile(t *testing.T, name, script string, clips fs.FS, test func(*scene)) {
	synctest.Test(t, func(t *testing.T) {
		s := &scene{t: t, scripts: fstest.MapFS{name: {Data: []byte(script)}}}
		s.handle = assets.Load(s.scripts, ".")
		talk := ebreplique.NewWithOptions(s.handle, &ebreplique.Options{Logger: slog.New(slog.NewTextHandler(&s.log, nil))})
		if err := talk.Wait(); err != nil {
			t.Fatal(err)
		}
		s.Player = New(talk, clips, nil)
		s.device, s.runner = &s.recorder, talk.Attach(nil, name, &ebreplique.RunnerOptions{Rewind: 9})
		s.runner.Start("")
		defer s.Stop()
		test(s)
	})
}

func (s *scene) tick(n int) {
	for range n {
		if s.box != nil {
			s.box.Update()
		}
		s.talk.Update()
		s.Update()
		synctest.Wait()
		s.mix()
	}
}

func (s *scene) advance() { s.talk.Advance(s.runner.Token()) }

// hears expects the levels that sound after a few ticks, and how many clips have begun.
func (s *scene) hears(begun int, want ...int) {
	s.t.Helper()
	s.tick(3)
	var got []int
	for _, t := range s.tracks {
		if t.playing {
			got = append(got, int(math.Round(float64(sample(t.sound, 0))*128)))
		}
	}
	if !slices.Equal(got, want) || len(s.tracks) != begun {
		s.t.Fatalf("levels %v sound and %d clips began, want %v and %d", got, len(s.tracks), want, begun)
	}
}

func (s *scene) speaks(want bool) {
	s.t.Helper()
	if s.Speaking(s.runner) != want {
		s.t.Fatalf("Speaking is %v", !want)
	}
}

func TestAClipPlaysWithItsLineAndStopsOnAdvance(t *testing.T) {
	play(t, twoLines+"\n-> Go\n    Gone.", twoClips(), func(s *scene) {
		s.hears(1, 1)
		s.advance()
		s.hears(2, 2)
		s.speaks(true)
		s.advance()
		s.hears(2)
		s.speaks(false)
	})
}

func TestOnlyGoingBackSpeaksALineAgain(t *testing.T) {
	play(t, twoLines, twoClips(), func(s *scene) {
		s.hears(1, 1)
		saved, _ := s.talk.Save()
		for _, wording := range []string{"One!", "One?"} {
			s.scripts["main.rep"] = &fstest.MapFile{Data: []byte(":= start\n" + strings.Replace(twoLines, "One.", wording, 1) + "\n---\n")}
			s.handle.Reload()
			synctest.Wait()
			if wording == "One!" {
				s.hears(1, 1)
				s.tick(60)
			}
			s.hears(1)
			if m, _ := s.runner.Current(); m.Line.Text != wording {
				t.Fatalf("the line is %q", m.Line.Text)
			}
		}
		s.advance()
		s.hears(2, 2)
		if err := s.runner.Rewind(); err != nil {
			t.Fatal(err)
		}
		s.hears(3, 1)
		if err := s.talk.Load(saved); err != nil {
			t.Fatal(err)
		}
		s.hears(4, 1)
		s.runner.Stop()
		s.hears(4)
	})
}

func TestAPauseLosesNoSample(t *testing.T) {
	play(t, twoLines, twoClips(), func(s *scene) {
		s.hears(1, 1)
		s.talk.SetPaused(true)
		s.tick(200)
		s.hears(1)
		s.talk.SetPaused(false)
		s.hears(1, 1)
		s.speaks(true)
		s.tick(60)
		if got := len(s.tracks[0].sound); got != 60*tickBytes {
			t.Errorf("%d bytes were played", got)
		}
	})
}

func TestAutoAdvanceWaitsOnlyForWhatCanBeHeard(t *testing.T) {
	long := fstest.MapFS{"voice/en/a.wav": {Data: fixture.Level(1, 300)}}
	for name, c := range map[string]struct {
		clips         fs.FS
		locked, stuck bool
		waits         bool
	}{
		"heard": {clips: long, waits: true}, "missing": {clips: fstest.MapFS{}}, "no files": {},
		"locked": {clips: long, locked: true}, "suspended": {clips: long, stuck: true},
		"damaged": {clips: fstest.MapFS{"voice/en/a.ogg": {Data: []byte("OggS, and no more")}}},
	} {
		play(t, twoLines, c.clips, func(s *scene) {
			s.locked, s.stuck = c.locked, c.stuck
			s.box = ui.NewBox(s.talk, &ui.BoxOptions{Settings: &ui.Settings{AutoAdvance: true}, HoldAuto: s.Speaking})
			ticks := 0
			for ; ticks < 400 && s.box.Text() != "Two."; ticks++ {
				s.tick(1)
			}
			if ticks == 400 || (ticks >= 300) != c.waits {
				t.Errorf("%s: the second line came after %d ticks", name, ticks)
			}
			if logged := strings.Contains(s.log.String(), "voice/en/a.ogg"); logged != (name == "damaged") {
				t.Errorf("%s: the log is %q", name, &s.log)
			}
		})
	}
}

func TestTheLineThatShowsIsSpokenOnceSoundIsUnlocked(t *testing.T) {
	play(t, twoLines, twoClips(), func(s *scene) {
		s.locked = true
		s.hears(0)
		s.advance()
		s.hears(0)
		s.locked = false
		s.hears(1, 2)
	})
}

// slow opens nothing until it is released.
type slow struct {
	fs.FS
	released chan struct{}
}

func (s slow) Open(name string) (fs.File, error) {
	<-s.released
	return s.FS.Open(name)
}

func TestASlowFileHoldsUpNoUpdate(t *testing.T) {
	play(t, twoLines, nil, func(s *scene) {
		files := slow{twoClips(), make(chan struct{})}
		s.AddPack(files)
		s.hears(0)
		s.speaks(true)
		s.tick(120)
		s.speaks(false)
		s.advance()
		close(files.released)
		s.hears(1, 2)
	})
}

func TestRunnersSpeakApart(t *testing.T) {
	play(t, "One. #id:a\n---\n:= bark\nTwo. #id:b", twoClips(), func(s *scene) {
		bark := s.talk.Attach(nil, "main.rep", nil)
		s.hears(1, 1)
		bark.Start("bark")
		s.hears(2, 1, 2)
		bark.Detach()
		s.hears(2, 1)
	})
}

func TestLinesThatDoNotWaitAreSpokenInTurn(t *testing.T) {
	clips := fstest.MapFS{}
	playFile(t, "main.rumor", "say \"One.\" no_wait\nadd \"Two.\" no_wait\nchoice \"Go\":\n    say \"Gone.\"\nchoose\n", clips, func(s *scene) {
		s.talk.Update()
		for line := range s.talk.Lines() {
			clips["voice/en/"+line.ID()+".wav"] = &fstest.MapFile{Data: fixture.Level(len(clips)+1, 30)}
		}
		s.Update()
		s.hears(1, 1)
		s.tick(30)
		s.hears(2, 2)
		s.talk.Select(s.runner.Token(), 0)
		s.hears(2)
	})
}

func TestLanguagesPacksAndVolume(t *testing.T) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	if err := writer.AddFS(fstest.MapFS{"voice/pt/a.WAV": {Data: fixture.Level(3, 60)}, "voice/en/b.wav": {Data: fixture.Level(4, 60)}}); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	pack, _ := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	play(t, twoLines, twoClips(), func(s *scene) {
		s.AddPack(pack)
		s.Language, s.Volume, s.gain = "pt-BR", 0.5, func(ebreplique.Line) float64 { return 0.5 }
		s.hears(1, 3)
		s.advance()
		s.hears(1) // never another language's
		s.Language = ""
		s.runner.Restart("")
		s.hears(2, 1)
		s.advance()
		s.hears(3, 4)
		if got := s.tracks[2].volume; got != 0.25 {
			t.Errorf("the volume is %v", got)
		}
	})
}

// The files hold a second of 440 Hz, in mono at 22,050 samples a second.
func TestEachActorAndVariantHasItsClip(t *testing.T) {
	clips := fstest.MapFS{}
	for level, stem := range []string{"a", "a.Old_Tom.1", "a.Old_Tom.2", "b", "b.Old_Tom"} {
		clips["voice/en/"+stem+".wav"] = &fstest.MapFile{Data: fixture.Level(level+1, 60)}
	}
	play(t, "[let $guide = \"Old Tom\"]\n[$guide]: [if $guide == Bo]Hi[else]Hello[/if]. #id:a\n:> Come. #id:b", clips, func(s *scene) {
		s.hears(1, 3)
		s.advance()
		s.hears(2, 5)
	})
}

func TestOnlyTheTakeThatIsListedIsSilenced(t *testing.T) {
	clips := twoClips()
	sum, _ := clip.Checksum(clips, "voice/en/a.wav")
	rows := clip.SilencedHeading + clip.SilencedRow(sum, "a") + clip.SilencedRow(sum, "b")
	clips["voice/en/"+clip.SilencedName] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(rows, "\n", "\r\n"))}
	play(t, twoLines, clips, func(s *scene) {
		s.hears(0)
		s.advance()
		s.hears(1, 2)
	})
}

func TestCompressedClipsKeepTheirLengthAndPitch(t *testing.T) {
	for _, format := range []string{"ogg", "mp3"} {
		file, err := os.ReadFile("testdata/tone." + format)
		if err != nil {
			t.Fatal(err)
		}
		play(t, twoLines, fstest.MapFS{"voice/en/a." + format: {Data: file}}, func(s *scene) {
			s.tick(80)
			s.speaks(false)
			sound, cycles := s.tracks[0].sound, 0
			for frame := rate / 4; frame < rate*3/4; frame++ {
				if sample(sound, frame) < 0 && sample(sound, frame+1) >= 0 {
					cycles++
				}
			}
			if seconds := float64(len(sound)) / frameBytes / rate; seconds < 0.99 || seconds > 1.12 || cycles < 219 || cycles > 221 {
				t.Errorf("%s: %.3f s at %d Hz", format, seconds, 2*cycles)
			}
		})
	}
}

func TestAnIdleUpdateAllocatesNothing(t *testing.T) {
	play(t, twoLines, twoClips(), func(s *scene) {
		s.hears(1, 1)
		if n := testing.AllocsPerRun(50, func() { s.talk.Update(); s.Update() }); n > 0 {
			t.Errorf("%v allocations", n)
		}
	})
}
