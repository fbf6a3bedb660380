"""A combat in a store of its own, read as a keeper or the players would read it."""

from textwrap import dedent

CELLAR = """
new Cellar --map 8x5 --seed cellar
terrain pillar D2
add Aki str=10 con=12 siz=12 int=10 pow=10 dex=14 app=10 edu=10 handgun=70 dodge=60 --at A3
add 灯里 str=10 con=10 siz=10 int=10 pow=13 dex=9 app=10 edu=10 knife=65 --at A5
add Brute str=10 siz=12 dex=11 hp=20 armor=2 punch=55 --side enemy --at G3
give Aki automatic
start
"""


def play(log, script):
    """Plays lines that must be accepted, and gives the last reply."""
    for line in dedent(script).strip().splitlines():
        reply = log.play(line)
        assert reply.ok, f"{line}: {reply.text}"
    return reply


def text(expected):
    return dedent(expected).strip("\n")
