"""The 16 x 16 sprites of the crowd and swarm scenes, and the example game's coin."""

from .canvas import Canvas, grids
from .palette import BLUE, GOLD, INK, PLUM, RED, SKIN, STONE, WHITE, WOOD
from .sheet import Clip

KEY = {"k": INK, "r": RED[3], "R": RED[2], "s": SKIN[3], "S": SKIN[2], "b": BLUE[3], "B": BLUE[2],
       "w": WHITE, "W": STONE[4], "V": STONE[3], "o": WOOD[2], "O": WOOD[1], "p": PLUM[4],
       "y": GOLD[4], "g": GOLD[3], "G": GOLD[2], "d": GOLD[1]}

RAMBLER_HEAD = """
....rrrrrR..w.
...rrrrrrRRww.
.rrrRRRRRRRRR.
...osssssSO...
...oskssksO...
...sskssksS...
....spssSp....
"""
RAMBLER_BODY = """
...bbwwwwBB... ..bbbwwwwBBB.. ...bbwwwwBB... ..bbbwwwwBBB..
..bbbbwwbBBBS. .bbbbbwwbBBBB. .sbbbbwwbBBB.. .bbbbbwwbBBBB.
..ssbbbbbBB.S. .ss.bbbbbB.SS. .s.bbbbbbBSS.. .ss.bbbbbB.SS.
..ssOOggOO.... ....OOggOO.... ....OOggOOSS.. ....OOggOO....
....oo..OOO... ....oo..oo.... ...OOO..oo.... ....oo..oo....
...OOO........ ....oo..oo.... ........OOO... ....oo..oo....
.............. ...OOO..OOO... .............. ...OOO..OOO...
"""
GHOST_HEAD = """
....wwwwww....
..wwwwwwwwwW..
.wwwwwwwwwwwW.
.wwwkkwwkkwwW.
.wwwkkwwkkwwW.
.wwpwwwwwwpwW.
"""
GHOST_BODY = """
wwwwwwkkwwwwWW .wwwwwkkwwwwW. .wwwwwkkwwwwW. .wwwwwkkwwwwW.
.wwwwwwwwwwWW. wwwwwwkkwwwWWW .wwwwwkkwwwWW. wwwwwwwwwwwWWW
.wwwwwwwwwwWW. .wwwwwwwwwwWW. wwwwwwwwwwwWWV .wwwwwwwwwwWW.
.WwwwwwwwwWWV. .WwwwwwwwwWWV. .WwwwwwwwwWWV. .WwwwwwwwwWWV.
.WWWWWWWWWWVV. .WWWWWWWWWWVV. .WWWWWWWWWWVV. .WWWWWWWWWWVV.
.WW..WW..WV... ..WW..WW..VV.. ...WW..WW..VV. .W..WW..WW..V.
"""
COIN = """
..gggG.. ...gG... ...yd... ...gG...
.gyyggG. ..gygG.. ...yd... ..gggG..
gygddggG .gygdgG. ...gd... .ggdggG.
gygdyggG .gygdgG. ...gd... .ggdygG.
gggdyggd .gggdgd. ...gd... .ggdygd.
gggyygGd .gggyGd. ...Gd... .ggygGd.
.GgggGd. ..GgGd.. ...Gd... ..GgGd..
..Gddd.. ...dd... ...Gd... ...dd...
"""


def mascot(name: str, head: str, bodies: str, drops: tuple[int, ...]) -> Clip:
    frames = []
    for body, drop in zip(grids(bodies, KEY), drops, strict=True):
        frame = Canvas(16, 16)
        top, = grids(head, KEY)
        frame.paste(top, 1, 1 + drop)
        frame.paste(body, 1, 1 + drop + top.height)
        frame.outline(INK)
        frames.append(frame)
    return Clip(name, frames, trim=False)


def coin() -> Clip:
    frames = [Canvas(10, 10) for _ in range(4)]
    for frame, face in zip(frames, grids(COIN, KEY), strict=True):
        frame.paste(face, 1, 1)
        frame.outline(WOOD[1])
    return Clip("coin", frames, durations=(160, 90, 70, 90))


def clips() -> list[Clip]:
    return [mascot("crowd", RAMBLER_HEAD, RAMBLER_BODY, (1, 0, 1, 0)),
            mascot("swarm", GHOST_HEAD, GHOST_BODY, (0, 1, 2, 1)), coin()]
