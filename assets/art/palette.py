"""The one palette. A colour is an index into it, and a ramp is a hue's colours, darkest first."""

Ramp = tuple[int, ...]

CLEAR = 0
RGBA = [bytes(4)]
DARKER = [CLEAR]  # what each colour becomes in shade


def ramp(colours: str) -> Ramp:
    first = len(RGBA)
    for colour in colours.split():
        DARKER.append(max(first, len(RGBA) - 1))
        RGBA.append(bytes.fromhex(colour.ljust(8, "f")))
    return tuple(range(first, len(RGBA)))


INK, = ramp("241b2f")
GRASS = ramp("27493c 356341 4a8047 5d964a 6fa650 82b458 94c062 b8d67a")
PINE = ramp("162b33 1d4240 285c4b 3b7a57 5c9c68")
SAND = ramp("7d5f48 a3815b c2a173 d6b987 e3cb9b f0dfb6")
WOOD = ramp("3b2a2e 5a3c33 7e5539 a3744a c79a62")
STONE = ramp("3d3c52 5d5e73 828396 a5a3ad c2bdba d8d2c6 f7f2e4")
PAVING = ramp("938779 b3a692 cfc2a9 dad0b9 e3dbc6")
RED = ramp("5a2334 8a3138 b8473b d96b45 ee9860")
GOLD = ramp("80532c b07e33 d9a840 f0cd5e fdf0a8")
BLUE = ramp("252b52 34457a 4666a3 6590c6 9cc0e2")
WATER = ramp("265f94 2d74a8 3786b6 52a3c9 92d2e2")
PLUM = ramp("3f2550 643a7a 92569c cf7fab f2b6c8")
SKIN = ramp("6e4430 a66c48 d99a72 f4c69c")
WHITE = STONE[6]

# The only colours that let what is behind them through.
SHADOW, HALO = ramp("241b2f50 3b2a2e2c")
SHALLOWS = ramp("92d2c838 92d2c870")
SMOKE = ramp("f7f2e460 f7f2e4b0")

# What shines by night.
LAMP = ramp("a85f2c f08a34 ffc95e fff3c0")
BULBS = ramp("fff3c0 ffd166 ff8f70 9cf0ff")
STAR = ramp("4a6cb4 6f92d8 c4d8f8")
FIREFLY = ramp("b4ff4630 b4ff4680 e6ffa0")

# Not art: the plan's frames store the number n as NUMBERS[n], the grey whose red is n.
NUMBERS = ramp(" ".join(f"{n:02x}" * 3 for n in range(128)))
