"""The real `fivehundred` command in a process of its own, on pipes."""

import asyncio
import os
import re
import sys
from asyncio.subprocess import PIPE

PATIENCE = 60


class Terminal:
    def __init__(self, process):
        self.process = process
        self.lines = []

    @classmethod
    async def start(cls, arguments, environment):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FIVEHUNDRED_")}
        command = [sys.executable, "-m", "fivehundred_cli", *arguments]
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
        return cls(await asyncio.create_subprocess_exec(*command, env=inherited | environment, **pipes))

    @property
    def output(self):
        return "\n".join(self.lines)

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def expect(self, pattern):
        """Read on to the next line that matches."""
        try:
            async with asyncio.timeout(PATIENCE):
                while line := await self.process.stdout.readline():
                    self.lines.append(line.decode().rstrip("\r\n"))
                    if found := re.search(pattern, self.lines[-1]):
                        return found
                errors = (await self.process.stderr.read()).decode()
        except TimeoutError:
            errors = "(still running)"
        raise AssertionError(f"No line matched {pattern!r} in:\n{self.output}\n{errors}")

    async def answer(self, line, pattern):
        self.type(line)
        return await self.expect(pattern)

    async def hear(self, text):
        """Read on to the next line that has this text."""
        await self.expect(re.escape(text))

    async def ask(self, line, text):
        self.type(line)
        await self.hear(text)

    async def finish(self):
        """End the input, and return the exit status and what went to standard error."""
        self.process.stdin.close()
        output, errors = await asyncio.wait_for(self.process.communicate(), PATIENCE)
        self.lines += output.decode().splitlines()
        return self.process.returncode, errors.decode()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.communicate()

    async def play_to_the_end(self, bid="pass"):
        """Play from the prompts alone: make one bid a hand, and play the first card that is allowed."""
        while True:
            turn = await self.expect(r"^Your turn to (\w+):? (.*)\.$|^Game over|^Which suit .*: (\w+)")
            if turn[3]:
                self.type(turn[3])
            elif turn[1] is None:
                return self.lines[-1]
            elif turn[1] == "bid":
                self.type(bid if "or higher" in turn[2] else "pass")
            elif turn[1] == "discard":
                self.type(self._last("From the kitty: ").removeprefix("From the kitty: "))
            else:
                cards = self._last("Your (hand|trumps): ").split(": ")[1] if turn[2] == "any card" else None
                self.type(_first_card(cards) if cards else re.split(", | or ", turn[2])[0])

    def _last(self, pattern):
        return next(line for line in reversed(self.lines) if re.match(pattern, line))


def _first_card(hand):
    run = re.split(r"[;.]", hand)[0]
    return run if run == "joker" else f"{re.split('[ ,]', run)[0]} of {run.split()[-1]}"
