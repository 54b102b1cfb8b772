"""Paints the pictures of ../story. It needs rsvg-convert, ImageMagick and pngquant."""
import math
import pathlib
import random
import subprocess

STORY = pathlib.Path(__file__).parent.parent / "story"


def save(name, width, height, body):
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">
    {halo("warm", "#ffcf7a")}{halo("cold", "#b9d4ff")}{halo("mint", "#8ff0d0")}{halo("rose", "#ff9fb5")}{body}</svg>"""
    jpeg = name.endswith(".jpg")
    png = subprocess.run(["rsvg-convert", "-z", "1.25"], input=svg.encode(), capture_output=True, check=True).stdout
    shrink = ["convert", "-", "-strip", "-quality", "82", "jpg:-"] if jpeg else ["pngquant", "--strip", "--nofs", "128", "-"]
    (STORY / name).parent.mkdir(parents=True, exist_ok=True)
    (STORY / name).write_bytes(subprocess.run(shrink, input=png, capture_output=True, check=True).stdout)


def halo(name, color):
    stops = "".join(f'<stop offset="{at}" stop-color="{color}" stop-opacity="{level}"/>' for at, level in [(0, .8), (.25, .36), (.6, .1), (1, 0)])
    return f'<radialGradient id="{name}">{stops}</radialGradient>'


def rect(x, y, w, h, fill, r=0, opacity=1):
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{r}" fill="{fill}" opacity="{opacity}"/>'


def oval(x, y, rx, fill, ry=None, opacity=1):
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry or rx}" fill="{fill}" opacity="{opacity}"/>'


def shape(d, fill, opacity=1):
    return f'<path d="{d}" fill="{fill}" opacity="{opacity}"/>'


def stroke(d, color, width, opacity=1):
    return f'<path d="{d}" fill="none" stroke="{color}" stroke-width="{width}" opacity="{opacity}"/>'


def ring(x, y, r, color, width):
    return f'<circle cx="{x}" cy="{y}" r="{r}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def glow(x, y, r, kind="warm", opacity=1):
    return oval(x, y, r, f"url(#{kind})", opacity=opacity)


def moved(body, x, y, scale=1, turn=0):
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{body}</g>'


def both(body):
    return body + f'<g transform="scale(-1 1)">{body}</g>'


def wash(name, x, y, w, h, *colors):
    stops = "".join(f'<stop offset="{i / (len(colors) - 1)}" stop-color="{c}"/>' for i, c in enumerate(colors))
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>' + rect(x, y, w, h, f"url(#{name})")


def specks(count, height, size, color="#fff"):
    return "".join(oval(random.uniform(0, 1280), random.uniform(0, height), random.uniform(.3, 1) * size, color, opacity=random.uniform(.3, .9)) for _ in range(count))


def peaks(base, height, step, fill, snow):
    out = ""
    for x in random.sample(range(-60, 1400, step), len(range(-60, 1400, step))):
        h = random.uniform(.6, 1) * height
        top, w = base - h, h * 1.35
        out += shape(f"M{x - w} {base}L{x} {top}L{x + w} {base}V720H{x - w}z", fill)
        out += shape(f"M{x} {top}l{w * .34} {h * .34}l{-w * .16} {-h * .05}l{-w * .08} {h * .13}l{-w * .13} {-h * .15}l{-w * .14} {h * .09}l{-w * .09} {-h * .1}z", snow)
        out += shape(f"M{x} {top}L{x - w} {base}H{x - w * .2}l{w * .25} {-h * .5}z", "#101433", .16)
    return out


def pine(x, y, h, fill):
    return "".join(shape(f"M{x} {y - h + i * h * .19}l{h * (.12 + i * .055)} {h * .4}h{-h * (.24 + i * .11)}z", fill) for i in range(4))


def forest(y, h, fill, xs):
    return "".join(pine(x + random.uniform(-9, 9), y + random.uniform(0, 16), h * random.uniform(.65, 1.1), fill) for x in xs)


def window(x, y, w, h, frame):
    return glow(x + w / 2, y + h / 2, h * 1.3, opacity=.6) + rect(x, y, w, h, "#ffd98c", 4) + stroke(f"M{x + w / 2} {y}v{h}M{x} {y + h * .42}h{w}", frame, 4)


def clock(x, y, r):
    ticks = "".join(moved(stroke("M0 -36v5", "#4a3b4f", 2.5), 0, 0, turn=30 * i) for i in range(12))
    face = oval(0, 0, 48, "#2a2238") + oval(0, 0, 42, "#fff1cf") + ticks + stroke("M-2 -20L0 0L-24 -21", "#2a2238", 4)
    return moved(face, x, y, r / 48)


def lamp(x, y):
    head = shape("M-17 -44h34l-6 40h-22z", "#ffe6a8") + shape("M-25 -44l25 -20l25 20z", "#171a33") + shape("M-25 -47l25 -20l25 20q-25 -12 -50 0", "#dfe8ff")
    return oval(x, 600, 170, "url(#warm)", 40) + rect(x - 4, y - 4, 8, 600 - y, "#171a33") + rect(x - 10, 560, 20, 42, "#171a33", 4) + glow(x, y - 24, 170) + moved(head, x, y)


def platform():
    s = wash("sky", 0, 0, 1280, 560, "#0b1030", "#232c66", "#5a5c9c") + specks(170, 380, 1.6)
    s += glow(1010, 130, 260, "cold", .7) + oval(1010, 130, 46, "#f3f1e4") + oval(996, 120, 9, "#dddccf") + oval(1024, 146, 6, "#dddccf")
    s += peaks(500, 290, 230, "#3b4585", "#a9b7ea") + peaks(540, 160, 170, "#2a3168", "#6674b5")
    s += forest(545, 110, "#1b2150", range(0, 1300, 26)) + wash("snow", 0, 545, 1280, 175, "#8e9bd6", "#4b5598")
    s += rect(770, 285, 36, 70, "#39294a") + rect(765, 277, 46, 12, "#dfe8ff", 6)
    s += "".join(oval(790 + i * i * 3, 258 - i * 19, 11 + i * 5, "#b6bfe8", opacity=.2 - i * .025) for i in range(7))
    s += rect(410, 400, 460, 175, "#4d3552") + "".join(stroke(f"M410 {y}h460", "#3f2b47", 2) for y in range(416, 575, 16))
    s += shape("M375 412l62 -84h406l62 84z", "#261d3b") + shape("M372 402l62 -80h412l62 80q-30 12 -60 2t-70 2t-140 -2t-140 2t-126 -4", "#cdd8fa")
    s += shape("M560 575V350l80 -72l80 72V575z", "#5d3f5c") + stroke("M545 366l95 -88l95 88", "#261d3b", 16) + stroke("M543 357l97 -89l97 89", "#e6edff", 12)
    s += glow(640, 365, 90, opacity=.6) + clock(640, 365, 33) + window(450, 450, 66, 76, "#4d3552") + window(764, 450, 66, 76, "#4d3552")
    s += glow(640, 510, 170) + shape("M603 575V470a37 37 0 0 1 74 0V575z", "#ffd283") + stroke("M640 435V575M603 478h74", "#7a4a48", 4)
    s += shape("M603 575h74l70 70H533z", "#ffd283", .28) + lamp(260, 390) + lamp(1020, 390)
    s += forest(610, 330, "#10143a", [15, 95, 1200, 1275]) + rect(0, 645, 1280, 75, "#191d42") + rect(0, 640, 1280, 9, "#aab6e8")
    s += "".join(shape(f"M{x} 676h26l-12 44h-30z", "#2b2f5c") for x in range(0, 1340, 62)) + stroke("M0 684h1280M0 712h1280", "#7f8bc7", 4)
    return s + specks(230, 720, 2.8)


def moth(scale=1):
    wings = shape("M2 -4C20 -52 78 -62 70 -22C66 0 30 6 2 2z", "#fff3c4") + shape("M2 2C40 0 58 22 44 40C30 56 8 34 2 8z", "#ffd27d")
    wings += oval(46, -26, 8, "#f5b552") + oval(30, 24, 5, "#fff3c4") + stroke("M2 -16q6 -20 18 -24", "#fff3c4", 2.5)
    return moved(both(wings) + oval(0, 4, 6, "#c9803c", 22), 0, 0, scale, -14)


def jar(x, y, w, h, kind):
    color = {"warm": "#ffcf7a", "mint": "#8ff0d0", "rose": "#ff9fb5", "cold": "#b9d4ff"}[kind]
    return (glow(x + w / 2, y - h / 2, h * 1.2, kind, .65) + rect(x, y - h, w, h, color, 9, .33) + oval(x + w / 2, y - h * .45, w * .17, "#fffbe8")
            + rect(x + 4, y - h - 7, w - 8, 9, "#a97a52", 3) + stroke(f"M{x + 6} {y - h + 10}v{h * .45}", "#fff", 2.5, .45))


def shelf(left, right, y):
    out, x = "", left + 8
    while x < right - 66:
        kind, color = random.random(), random.choice(["#8c4a45", "#3f6672", "#a8793f", "#5d4a7a", "#54704f"])
        if kind < .45:
            w = random.uniform(28, 42)
            out += jar(x, y, w, random.uniform(42, 66), random.choice(["warm", "mint", "rose", "cold"]))
        elif kind < .68:
            w, h = 66, random.uniform(38, 54)
            out += stroke(f"M{x + 23} {y - h}v-8h20v8", "#1d1220", 4) + rect(x, y - h, w, h, color, 6) + stroke(f"M{x + 13} {y - h + 2}V{y - 2}M{x + 53} {y - h + 2}V{y - 2}", "#2c1a24", 4, .6)
            out += moved(rect(0, 0, 11, 17, "#f2dfb4", 2), x + 32, y - h + 3, turn=-14)
        elif kind < .88:
            w = 45
            for i in range(3):
                h = random.uniform(48, 72)
                out += rect(x + i * 15, y - h, 14, h, random.choice(["#8c4a45", "#3f6672", "#a8793f"]), 2) + rect(x + i * 15, y - h + 9, 14, 3, "#e8c783", opacity=.7)
        else:
            w = 56
            out += shape(f"M{x + 10} {y}v-20a18 18 0 0 1 36 0v20z", color) + rect(x + 10, y - 14, 36, 7, "#1d1220") + rect(x, y - 6, w, 6, color, 3)
        x += w + random.uniform(5, 13)
    return out + rect(left, y, right - left, 12, "#74463a") + rect(left, y + 12, right - left, 9, "#120a16", opacity=.45)


def office():
    s = wash("wall", 0, 0, 1280, 720, "#1e1428", "#46293a", "#2a1826")
    s += shape("M522 440V210a118 118 0 0 1 236 0V440z", "#74463a") + '<clipPath id="pane"><path d="M536 428V210a104 104 0 0 1 208 0V428z"/></clipPath>'
    outside = wash("sky", 520, 90, 240, 350, "#101740", "#4d569c") + peaks(420, 150, 150, "#343d7c", "#a9b7ea") + forest(440, 80, "#1b2150", range(520, 780, 24)) + specks(900, 440, 2.2)
    s += f'<g clip-path="url(#pane)">{outside}</g>' + stroke("M640 104V430M534 215h212M534 322h212", "#74463a", 7) + rect(508, 432, 264, 14, "#8a5642", 4)
    for left, right in [(-10, 470), (810, 1290)]:
        s += rect(left, 0, right - left, 600, "#190f1f", opacity=.55) + "".join(shelf(left, right, y) for y in range(96, 600, 108))
        s += rect(left - 8, 0, 18, 600, "#5f382f") + rect(right - 10, 0, 18, 600, "#5f382f")
    s += stroke("M640 0v36", "#120a16", 4) + glow(640, 86, 330, opacity=.7) + oval(640, 78, 17, "#fff3cf") + shape("M588 76q8 -44 52 -44t52 44z", "#2f6b5c")
    s += wash("desk", 0, 580, 1280, 140, "#5a342d", "#24141d") + rect(0, 562, 1280, 24, "#a06846") + rect(0, 562, 1280, 5, "#d19a62")
    s += "".join(rect(x, 612, 180, 120, "#1c0f18", 6, .35) for x in range(30, 1280, 208))
    s += shape("M690 556a26 26 0 0 1 52 0z", "#f0bf5e") + rect(684, 555, 64, 8, "#3a2424", 3) + rect(712, 522, 8, 9, "#f0bf5e", 3)
    return s + rect(530, 546, 118, 17, "#7d3338", 3) + rect(535, 550, 113, 8, "#f2dfb4") + specks(50, 560, 1.8, "#ffdf9e")


def house(x, y, scale, wall):
    body = rect(-30, -38, 60, 44, wall) + rect(10, -74, 9, 24, wall) + shape("M-38 -36l38 -32l38 32z", "#fbe9e4")
    return moved(body + rect(-18, -26, 12, 14, "#ffd98c") + rect(6, -26, 12, 14, "#ffd98c"), x, y, scale)


def dawn():
    s = wash("sky", 0, 0, 1280, 480, "#47519b", "#b67fb0", "#ffb58f", "#ffe7ad") + specks(30, 120, 1.3) + glow(640, 330, 520) + oval(640, 325, 62, "#fff8dc")
    for x, y, w in [(120, 150, 260), (210, 176, 230), (820, 120, 300), (930, 146, 210), (700, 236, 190), (380, 250, 150)]:
        s += rect(x, y, w, 15, "#ffd9c4", 8, .5)
    s += moved(peaks(470, 170, 250, "#b585b0", "#ffe3d6"), 0, 20) + shape("M-200 560L110 200L470 560z", "#8468a6") + shape("M110 200l104 104l-50 -14l-26 38l-36 -44l-42 20l-22 -16z", "#ffdcd2")
    s += shape("M830 560L1170 180L1500 560z", "#8468a6") + shape("M1170 180l92 106l-46 -16l-30 40l-34 -46l-40 24l-30 -10z", "#ffdcd2") + wash("mist", 0, 490, 1280, 230, "#f0b9b4", "#9a80b8")
    s += "".join(shape(f"M{x} 452h130V720h-17V540a48 48 0 0 0 -96 0V720h-17z", "#54437c") for x in range(-10, 1290, 129)) + rect(0, 446, 1280, 11, "#fbe0d8")
    for x in range(210, 640, 112):
        s += rect(x, 398, 105, 40, "#2f2a58", 6) + rect(x - 2, 394, 109, 8, "#fbe0d8", 4) + "".join(rect(x + 10 + i * 23, 408, 16, 15, "#ffd98c", 2) for i in range(4))
        s += oval(x + 20, 440, 7, "#221d45") + oval(x + 85, 440, 7, "#221d45")
    s += rect(658, 388, 38, 50, "#221d45", 4) + rect(666, 397, 18, 16, "#ffd98c", 2) + rect(690, 405, 76, 31, "#221d45", 13) + shape("M740 408l-4 -26h20l-4 26zM760 430l20 16h-26z", "#221d45")
    s += "".join(oval(x, 436, 11, "#221d45") for x in (676, 708, 738)) + glow(768, 418, 46)
    s += "".join(oval(742 - i * 27, 368 - 26 * math.sqrt(i), 10 + i * 2.6, "#fff4ec", opacity=.75 - i * .058) for i in range(12))
    s += shape("M0 600Q250 560 520 660T1280 580V720H0z", "#d9c2dc") + "".join(house(*h, "#7a4f78") for h in [(900, 668, 1), (1000, 650, .8), (1090, 664, 1.15), (800, 700, .9)])
    return s + forest(700, 240, "#3a3068", [20, 90, 170, 1200, 1265])


def kitchen():
    s = wash("wall", 0, 0, 1280, 720, "#3b2a35", "#7d5547") + "".join(rect(x, 0, 26, 560, "#ffd9a0", opacity=.045) for x in range(0, 1280, 64))
    s += rect(488, 88, 304, 314, "#e7cfa8", 6) + wash("sky", 502, 102, 276, 286, "#1b2455", "#7c79b5") + oval(710, 165, 22, "#f3f1e4") + forest(372, 90, "#252b60", range(545, 750, 26))
    s += stroke("M640 100V390M500 245h280", "#e7cfa8", 9) + moved(both(shape("M-186 74h92q-4 170 -62 226q14 60 8 130h-38z", "#a8504a")), 640, 0) + stroke("M440 76h400", "#2c1a24", 9)
    s += clock(1010, 190, 52) + rect(130, 250, 230, 12, "#3a2424") + "".join(oval(x, 216, 33, "#e7d9c0") + ring(x, 216, 22, "#5b7fa6", 4) for x in (172, 245, 318))
    s += rect(0, 560, 1280, 160, "#33202a") + glow(640, 430, 420, opacity=.7)
    for x, turn in [(330, 0), (985, 9)]:
        s += moved(stroke("M-50 250V-70M50 250V-70M-50 -56h100M-50 -8h100M-50 40h100", "#2c1a24", 14), x, 450, turn=turn)
    s += rect(400, 520, 480, 26, "#b47c50", 6) + stroke("M440 552V720M840 552V720", "#6b4234", 24) + shape("M520 520h240l-14 76H534z", "#f0e2c6")
    s += shape("M598 520q-22 -70 42 -74q64 4 42 74z", "#4f7f86") + stroke("M680 470q38 4 6 36M600 496q-22 -6 -28 -32", "#4f7f86", 9) + oval(640, 443, 8, "#4f7f86")
    return s + "".join(shape(f"M{x} 492h40q0 28 -20 28t-20 -28", "#fff6e0") + stroke(f"M{x + 20} 480q-10 -14 0 -26t0 -26", "#fff", 4, .3) for x in (470, 770))


INK = "#2b1a24"


def fox(mood):
    fur, dark, cream = "#e8833f", "#c2602f", "#fff1dc"
    s = shape("M-90 600C-250 600 -280 420 -205 300C-185 400 -110 410 -70 470z", dark) + shape("M-205 300C-232 344 -244 392 -241 436l24 -22l12 26l16 -28l24 12l2 -34C-184 368 -199 338 -205 300z", cream)
    s += both(shape("M0 330L70 338Q138 352 150 440L172 660H0z", "#2f6f68") + stroke("M108 460L118 660", "#245751", 5))
    s += shape("M-56 334H56L0 500z", cream) + both(shape("M56 332L82 342L66 400L78 412L0 540V500z", "#3f8c80")) + "".join(oval(0, y, 8, "#f0bf5e") for y in (560, 605, 650))
    s += oval(0, 338, 58, "#d9bfa6", 26) + moved(both(shape("M0 0L40 -19V19z", "#b8404a")) + oval(0, 0, 10, "#93303c"), 4, 378)
    s += moved(rect(0, 0, 44, 24, "#f0bf5e", 5) + stroke("M9 9h26M9 16h16", "#8a5c2a", 2.5), 58, 468, turn=-5)
    droop = {"sad": 20, "surprised": -6}.get(mood, 0)
    ear = shape("M-46 20Q-26 -80 30 -122Q62 -50 48 36z", fur) + shape("M-20 14Q-8 -48 24 -82Q40 -36 30 22z", "#6b3038") + shape("M-2 -92Q13 -110 30 -122Q42 -96 47 -68Q26 -92 -2 -92z", INK)
    head = both(moved(ear, 68, -72, turn=droop)) + both(shape("M-1 -106C66 -106 108 -64 116 -8L152 30L124 36L140 60C96 92 50 108 -1 112z", fur))
    head += both(shape("M-1 52C30 44 40 20 78 18Q110 18 124 36L140 60C96 92 50 108 -1 112z", cream))
    face = shape("M-26 10Q0 -30 26 10L16 56H-16z", fur) + shape("M-17 46Q0 38 17 46Q14 64 0 66Q-14 64 -17 46", INK) + oval(-4, 47, 5, "#fff", 2.5, .5)
    for x in (-50, 50):
        if mood == "glad":
            face += stroke(f"M{x - 16} -2q16 -22 32 0", INK, 6)
            continue
        face += oval(x, -8, 13, INK, 21 if mood == "surprised" else 17) + oval(x + 4, -14, 5, "#fff") + oval(x - 4, 1, 2.2, "#fff")
        if mood == "sly":
            face += rect(x - 17, -29, 34, 19, fur) + stroke(f"M{x - 17} -10h34", INK, 5)
    brows = {"sad": "M32 -58Q50 -52 68 -42", "surprised": "M34 -62q16 -14 34 -2", "sly": "M34 -46q16 -12 34 -8"}.get(mood, "M34 -52q16 -9 32 -1")
    face += both(stroke(brows, "#8f3f24", 6) + ring(50, -8, 31, "#f7d27c", 3.5) + oval(84, 44, 16, "#ff9d8a", 9, .55)) + stroke("M-19 -12q19 -12 38 0", "#f7d27c", 3.5)
    face += {
        "glad": shape("M-27 74Q0 82 27 74Q20 102 0 102T-27 74", "#7d2a35") + oval(0, 96, 11, "#f08a8a", 6),
        "sad": stroke("M0 66v10M-16 88q16 -16 32 0", INK, 4), "surprised": oval(0, 87, 10, "#7d2a35", 13),
        "sly": stroke("M0 66v11M-16 80q26 6 48 -14", INK, 4),
    }.get(mood, stroke("M0 66v8M-24 76q12 12 24 -2q12 14 24 2", INK, 4))
    return moved(s + moved(head + moved(face, 9, 0), 0, 236, turn={"sad": 5, "sly": -5, "glad": -3}.get(mood, 0)), 260, 0)


def owl(mood):
    down, cream, navy = "#8b7565", "#f3e6cf", "#34457f"
    s = both(shape("M-1 300H110Q200 370 204 660H-1z", navy) + stroke("M142 440Q158 540 152 660", "#26335f", 5) + moved(rect(0, 0, 62, 17, "#f0bf5e", 8), 108, 318, turn=44))
    s += shape("M-74 320H74L0 470z", cream) + "".join(stroke(f"M{x - 8} {y}l8 9l8 -9", "#b59c82", 3.5) for x, y in [(-24, 378), (24, 378), (0, 396), (0, 424)])
    s += both(shape("M74 322L100 336L0 500V470z", "#46599c") + "".join(oval(44, y, 9, "#f0bf5e") for y in (500, 555, 610))) + stroke("M44 555q40 50 78 4", "#f0bf5e", 3.5) + clock(122, 548, 22)
    head = both(shape("M80 -80L156 -118Q156 -60 128 -30z", "#6d5a4e")) + oval(0, 0, 146, down, 122)
    face = both(oval(56, 6, 72, "#6d5a4e", 76)) + both(oval(54, 8, 65, cream, 69))
    for x in (-54, 54):
        if mood == "glad":
            face += stroke(f"M{x - 26} 14q26 -32 52 0", INK, 7) + oval(x * 1.4, 44, 17, "#ff9d8a", 9, .55)
            continue
        face += oval(x, 6, 38, INK) + oval(x, 6, 34, "#f6b73c") + oval(x + 4, 6, 13 if mood == "stern" else 22, INK) + oval(x + 12, -5, 7, "#fff")
    if mood == "stern":
        face += both(shape("M12 -2L98 -24Q80 -46 50 -44Q20 -40 12 -2z", cream))
    face += both(stroke("M14 -8L100 -32" if mood == "stern" else "M20 -36Q60 -62 102 -40", "#fffaf0" if mood != "stern" else "#54443c", 12))
    face += shape("M-17 36Q0 20 17 36Q12 64 0 78Q-12 64 -17 36", "#e08a35") + shape("M0 28Q10 29 17 36Q12 64 0 78z", "#c26d28")
    cap = shape("M-96 -78L-112 -146Q0 -184 112 -146L96 -78z", navy) + shape("M-96 -78L-101 -100Q0 -118 101 -100L96 -78z", "#b8404a")
    cap += shape("M-100 -80Q0 -100 100 -80Q110 -58 14 -58Q-96 -58 -100 -80", "#1b2040") + oval(6, -136, 15, "#f0bf5e") + ring(6, -136, 7, "#a5742c", 3)
    return moved(s + moved(head + moved(face, 8, 8) + cap, 0, 238, turn=4 if mood == "glad" else 0), 220, 0)


def nerve(mood):
    if mood == "free":
        sparks = "".join(oval(-14 * i + 26 * math.sin(i), -40 + 19 * i, 5 - i * .45, "#ffe9ad") for i in range(1, 9))
        return moved(glow(0, -90, 130) + sparks + moved(moth(1.15), 0, -90), 140, 230)
    s = glow(0, 0, 138) + rect(-66, -84, 132, 176, "#d9963f", 30, .9) + glow(0, 0, 84) + stroke("M-50 -44v80", "#fff", 7, .6) + moth(.72) + rect(-50, -106, 100, 28, "#b98556", 7)
    s += stroke("M-48 -78h96l22 34", "#b8404a", 4) + moved(rect(0, 0, 36, 54, "#f7e8c4", 4) + stroke("M8 18h20M8 28h20M8 38h12", "#8a5c2a", 2.5), 52, -42, turn=-16)
    return moved(s, 140, 230)


for scenery in (platform, office, kitchen, dawn):
    random.seed(scenery.__name__)
    save(f"backgrounds/{scenery.__name__}.jpg", 1280, 720, scenery())
for feeling in ("neutral", "glad", "sly", "sad", "surprised"):
    save(f"characters/vesper/{feeling}.png", 520, 660, fox(feeling))
for feeling in ("neutral", "stern", "glad"):
    save(f"characters/mr-quill/{feeling}.png", 440, 660, owl(feeling))
for feeling in ("neutral", "free"):
    save(f"characters/moth/{feeling}.png", 280, 580, nerve(feeling))
