"""Other people's words, made safe to show."""


def printable(text: str) -> str:
    """One line with no control characters, which would steer a terminal or break an SVG."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
