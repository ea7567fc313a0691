provider: none
model: gemma3:4b
host: http://127.0.0.1:11434
