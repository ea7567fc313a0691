retune: true           # give a Panda other than the shipped one its drives, grip and home pose
lag: 4                 # renders by which the camera's pictures may trail the scene

# The rest is for `aci run sim=isaac`; the window does not use it.
# CUDA's numbers, so within CUDA_VISIBLE_DEVICES. They are locked by UUID, in the temporary folder
# or in $ACI_GPU_LOCKS.
gpus: [0]              # a run takes the first of these that no other run holds, or waits for one
startup_seconds: 1800  # Isaac Sim's first start compiles shaders, which takes many minutes
hang_seconds: 300      # once started, a run that shows no sign of life for this long is stopped
kit_args: []           # passed on to Kit, such as ["--/persistent/isaac/asset_root/default=/assets"]
