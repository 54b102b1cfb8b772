"""Synthesises the music and sounds of ../story. It needs oggenc."""
import array
import functools
import math
import pathlib
import subprocess

STORY = pathlib.Path(__file__).parent.parent / "story"
RATE = 48000  # that of the audio context, so that nothing is resampled in play

# A voice is its partials: each a multiple of the pitch, a level, and how fast it dies away.
BOX = ((1, 1, 2.4), (2, .25, 4), (4.1, .12, 9))
PIANO = ((1, 1, 1.7), (2, .45, 2.4), (3, .18, 3.5), (4, .07, 5))
PLUCK = ((1, 1, 5), (2, .5, 7), (3, .3, 10))
BELL = ((1, 1, 2.6), (2.76, .5, 4), (5.4, .25, 7))


def hertz(name):
    semitone = "C D EF G A B".index(name[0]) + name.count("#") + 12 * int(name[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


@functools.cache
def note(name, voice, seconds=2.2):
    turn, count = 2 * math.pi * hertz(name) / RATE, int(seconds * RATE)
    return [min(i / 200, 1, (count - i) / 9000) * sum(level * math.exp(-decay * i / RATE) * math.sin(turn * partial * i) for partial, level, decay in voice)
            for i in range(count)]


def mix(seconds, beat, *parts):
    """What rings past the end is added at the start, so that a loop has no seam."""
    out = [0.0] * int(seconds * RATE)
    for voice, level, score in parts:
        for at, name in enumerate(score.split()):
            if name != ".":
                for i, sample in enumerate(note(name, voice), int(at * beat * RATE)):
                    out[i % len(out)] += level * sample
    return out


def save(name, samples, peak):
    gain = peak * 32767 / max(map(abs, samples))
    (STORY / name).parent.mkdir(exist_ok=True)
    subprocess.run(["oggenc", "-Q", "-r", "-C1", f"-R{RATE}", "-q-1", "-s1", "-o", STORY / name, "-"],
                   input=array.array("h", (int(gain * s) for s in samples)).tobytes(), check=True)


save("music/snow.ogg", mix(48 * .42, .42,
     (BOX, 1, "E5 . A5 C6 . B5 A5 . F5 C5 . . E5 . G5 C6 . D6 B5 . G5 D5 . . E5 . A5 C6 . E6 D6 . A5 F5 . A5 B5 . G#5 E5 . B5 A5 . . . . ."),
     (PIANO, .55, "A2 E3 C4 A3 C4 E4 F2 C3 A3 F3 A3 C4 C3 G3 E4 C4 E4 G3 G2 D3 B3 G3 B3 D4 A2 E3 C4 A3 C4 E4 D3 A3 F4 D4 F4 A3 E2 B2 G#3 E3 B3 D4 A2 E3 A3 C4 E4 .")), .4)
save("music/shelves.ogg", mix(64 * .27, .27,
     (BOX, .8, "A4 . D5 E5 F5 . E5 D5 E5 . . A4 . . . . A#4 . D5 F5 G5 . F5 D5 E5 . C#5 . A4 . . . A4 . D5 E5 F5 . A5 F5 G5 . . E5 C5 . . . D5 . F5 D5 E5 . C#5 E5 D5 . . . . . . ."),
     (PLUCK, .8, "D3 . A3 . F3 . A3 . C3 . A3 . E3 . A3 . G2 . A#3 . D3 . A#3 . A2 . A3 . E3 . G3 . D3 . A3 . F3 . A3 . C3 . G3 . E3 . G3 . A#2 . F3 . A2 . G3 . D3 . A3 . D3 . . .")), .36)
save("music/home.ogg", mix(48 * .46, .46,
     (PIANO, 1, "G4 . C5 E5 . D5 C5 . A4 F4 . . G4 . C5 E5 . G5 D5 . B4 G4 . . A4 . C5 E5 . A5 G5 . F5 C5 . D5 E5 . C5 D5 . B4 C5 . . . . ."),
     (PIANO, .55, "C3 G3 E4 C3 G3 E4 F2 C3 A3 F2 C3 A3 C3 G3 E4 C3 G3 E4 G2 D3 B3 G2 D3 B3 A2 E3 C4 A2 E3 C4 F2 C3 A3 F2 C3 A3 G2 E3 C4 G2 D3 B3 C3 G3 C4 E4 G3 .")), .42)
save("sounds/bell.ogg", note("E6", BELL, 1.2), .45)
save("sounds/chime.ogg", mix(2.8, .09, (BOX, 1, "C5 E5 G5 B5 D6 G6")), .45)
save("sounds/whistle.ogg", [math.sin(math.pi * i / 72000) ** .6 * sum(math.sin(2 * math.pi * hertz(name) * (i - 900 * math.exp(-i / 9000)) / RATE) for name in ("D5", "F5", "A5"))
                            for i in range(72000)], .35)
