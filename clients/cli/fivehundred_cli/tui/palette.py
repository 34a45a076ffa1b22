"""Every colour on the screen, chosen to stay distinct in a terminal that has only 256."""

from textual.theme import Theme

NIGHT = "#121417"
PANEL = "#1e2024"
RAISED = "#303640"
TEXT = "#e8e6df"
QUIET = "#9aa1ab"
GOLD = "#f2c14e"
ALARM = "#b3261e"
LOSS = "#ff8a7a"
GAIN = "#8fdc9b"

FELT = "#105c2f"
FELT_SHADE = "#0a2f1b"
FELT_MARK = "#2f8452"
FELT_TEXT = "#a9d3bd"

FACE = "#fbfaf5"
TRUMP_FACE = "#ffeeb8"
SHADED_FACE = "#e6e3d8"
DIM_FACE = "#7c8087"
BLACK_INK = "#16181b"
RED_INK = "#c4161c"
DIM_RED_INK = "#6e0b10"
JOKER_INK = "#6a2bb0"
LOW_JOKER_INK = "#0b6b6b"
KITTY = "#1f5fbf"
QR_CODE = "#ffffff on #000000"

# Blue and orange stay apart for colour-blind players.
OUR_SIDE = "#8ecbff"
OTHER_SIDE = "#ffb27d"
THIRD_SIDE = "#f0d9ff"

THEME = Theme(
    name="fivehundred",
    primary=GOLD,
    accent=GOLD,
    secondary=FELT,
    foreground=TEXT,
    background=NIGHT,
    surface=PANEL,
    panel=RAISED,
    error=LOSS,
    success=GAIN,
    variables={
        "quiet": QUIET,
        "block-cursor-background": GOLD,
        "block-cursor-foreground": BLACK_INK,
        "scrollbar": QUIET,
        "scrollbar-background": RAISED,
    },
)
