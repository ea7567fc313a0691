"""How well typed orders, promises and advice are handled: `python -m` this package."""
