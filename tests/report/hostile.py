"""Users' text that must stay text."""

MARKUP = "</script><img src=x onerror=alert(1)> $x_{$"
FORMULA = "=cmd|' /C calc'!A0"
