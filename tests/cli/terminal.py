"""The command on a pseudo-terminal. It waits on what the program writes, and never for a time."""

import os
import re

import pexpect

from tests.cli.conftest import command

PROMPT_BEGINS, PROMPT_ENDS, DRAWN = "\x1b[?2004h", "\x1b[?2004l", "\x1b[?25h"
CTRL_C, CTRL_D, UP, DOWN, RIGHT, LEFT = "\x03", "\x04", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def readable(output):
    spaced = re.sub(r"\x1b\[(\d*)C", lambda found: " " * int(found[1] or 1), output)
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "", spaced)


class Terminal:
    def __init__(self, line, env=()):
        program, *arguments = command(line)
        env = os.environ | {"TERM": "xterm"} | dict(env)
        self.child = pexpect.spawn(program, arguments, env=env, encoding="utf-8", timeout=120, dimensions=(50, 120))
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    def until(self, *marks):
        output = ""
        for mark in marks:
            self.child.expect_exact(mark)
            output += self.child.before + mark
        return readable(output)

    def prompt(self):
        """All that is written up to the end of the next prompt."""
        return self.until(PROMPT_BEGINS, DRAWN)

    def press(self, keys):
        """For keys that end the prompt. Gives what follows."""
        self.child.send(keys)
        self.until(PROMPT_ENDS)
        return self.prompt()

    def type(self, line):
        return self.press(line + "\r")

    def leave(self, keys=CTRL_D):
        self.child.send(keys)
        self.child.expect(pexpect.EOF)
        return self.child.wait()
