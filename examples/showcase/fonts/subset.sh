#!/bin/sh
# Cuts two fonts that come with Ebitengine's examples down to what the showcase
# needs. Run it after changing ja.po. It needs fontTools (Debian's python3-fonttools).
set -eu
cd "$(dirname "$0")"
from=$(go list -m -f '{{.Dir}}' github.com/hajimehoshi/ebiten/v2)/examples
subset() { "${PYTHON:-python3}" -m fontTools.subset --no-hinting --name-IDs='*' "$@"; }

# The characters in use, with all of the kana and the punctuation.
subset "$from/resources/fonts/mplus-1p-regular.ttf" --text-file=../dialogue/locale/ja.po --unicodes=20-7e,3000-30ff --output-file=japanese.ttf
# The whole alphabet, with its joined forms.
subset "$from/texti18n/NotoSansArabic-Regular.ttf" --unicodes=20-7e,60c,61b,61f,621-655,660-66d,670,200c-200f --output-file=arabic.ttf
