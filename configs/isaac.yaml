# Headless runs in Isaac Sim (sim=isaac).
gpus: [0]              # a run takes the first of these that no other run holds, or waits for one
startup_seconds: 1800  # Isaac Sim's first start compiles shaders, which takes many minutes
hang_seconds: 300      # once started, a run that shows no sign of life for this long is stopped
kit_args: []           # passed on to Kit, such as ["--/persistent/isaac/asset_root/default=/assets"]
