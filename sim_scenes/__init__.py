"""The built-in USD scenes."""
