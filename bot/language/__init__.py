"""Every text that a player sees in Discord passes through here."""


def phrase(text: str) -> str:
    """Mark a text that is defined in one place and said in another."""
    return text


def say(text: str, /, **values: object) -> str:
    """Return a whole sentence or label, with its placeholders filled."""
    return text.format(**values)


def say_counted(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Return the form of a sentence that suits `count`, which also fills `{count}`."""
    return (singular if count == 1 else plural).format(count=count, **values)
