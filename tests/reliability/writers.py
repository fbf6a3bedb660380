"""What the forked processes do."""

from keeperlog.api import Keeperlog
from keeperlog.store.backend import Backend
from keeperlog.store.store import Store

OPENING = (
    "new Siege --map 6x4 --seed torch",
    "add Aki hp=99999 punch=60 shock=no --at B2",
    "add Brute hp=99999 shock=no --side enemy --at C2",
    "start",
)


def write_until_killed(pipe, location):
    """Says what it is about to play, when that is being appended, and the seal that acknowledges it."""
    append = Backend.append

    def announced(backend, rows):
        pipe.send(("appending",))
        append(backend, rows)

    Backend.append = announced
    with Store.open(location) as store:
        log, combat = Keeperlog(store), store.combat()

        def play(line):
            pipe.send(("playing", line))
            reply = log.play(line)
            assert reply.ok, reply.text
            entry = combat.entry(combat.last_entry)
            pipe.send(("acknowledged", entry.number, entry.seal))
            return entry.number

        while True:
            ruling = play("rule Brute hp-=7")
            for line in ("next", "hurt Brute 1D6 --by Aki", "check all punch") * 2:
                play(line)
            play(f"overturn {ruling}")
            play("undo")
            play("redo")


def race(pipe, location, name, lines):
    """Each line takes 1 HP, so that one which is lost or lands twice shows in the sum."""
    with Keeperlog(location) as log:
        pipe.send(log.state.round)
        pipe.recv()
        for number in range(lines):
            reply = log.play(f"rule Brute hp-=1 --why {name}-{number}")
            pipe.send((f"{name}-{number}", reply.data["entry"] if reply.ok else reply.text))


def take_the_turn(pipe, location):
    with Keeperlog(location) as log:
        pipe.send(log.state.round)
        while pipe.recv():
            pipe.send(log.play("attack Brute --by Aki --react take").ok)
