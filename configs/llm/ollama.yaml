defaults:
  - none
  - _self_

provider: ollama
