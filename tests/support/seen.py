"""Reads a message the way a player does."""

import re

NAMES = [column + row for row in "123" for column in "ABC"]


class Seen:
    """Needs `text`, and `rows` of components as JSON."""

    @property
    def buttons(self):
        return [button for row in self.rows for button in row["components"]]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons if button.get("label")]

    @property
    def pad(self):
        return dict(zip(NAMES, self.buttons, strict=False)) if len(self.rows) == 4 else {}

    @property
    def free_squares(self):
        return [name for name, button in self.pad.items() if not button.get("disabled")]

    @property
    def block(self):
        return re.search(r"```\n(.*)\n```", self.text, re.DOTALL)[1]

    @property
    def marks(self):
        """The marks by square, each found by looking straight down from its column's letter."""
        letters, *lines = self.block.splitlines()
        return {
            letters[column] + line[0]: mark
            for line in lines
            for column, mark in enumerate(line)
            if mark in "XO"
        }

    def button(self, name):
        """Find a button by its square or its label."""
        return self.pad.get(name) or next(b for b in self.buttons if b.get("label") == name)
