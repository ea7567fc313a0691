# docker compose -f docker/compose.yaml run --rm isaac run sim=isaac brain=brains/first.db
# docs/isaac-sim.md has the rest.
#
# Both images work in /data as user 1234. To get the results on the host, add
# -v "$PWD/outputs:/data/outputs" after `run --rm`, with a folder that this user can write.
name: aci

services:
  isaac:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        ISAAC_SIM_VERSION: ${ISAAC_SIM_VERSION:-6.0.1}
    image: aci-isaac
    init: true
    stop_grace_period: 45s
    environment:
      # These two have no value here: they come from your shell, if you have set them.
      - ACCEPT_EULA
      - PRIVACY_CONSENT
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
    volumes:
      - brains:/data/brains
      - outputs:/data/outputs
      - gpu-locks:/data/locks
      # A headless Kit is portable: it writes beside itself, not in the home folder.
      - kit-cache:/isaac-sim/kit/cache
      - kit-data:/isaac-sim/kit/data
      - kit-logs:/isaac-sim/kit/logs
      - home-cache:/isaac-sim/.cache
      - compute-cache:/isaac-sim/.nv/ComputeCache
      - hub-cache:/var/cache/hub

  cpu:
    build:
      context: ..
      dockerfile: docker/Dockerfile.cpu
    image: aci-cpu
    init: true
    volumes:
      - brains:/data/brains
      - outputs:/data/outputs

  # No port is published. The other services reach it as llm.host=http://ollama:11434, after
  # `docker compose up -d ollama` and `docker compose exec ollama ollama pull MODEL`.
  ollama:
    image: ollama/ollama
    environment:
      - OLLAMA_NO_CLOUD=1
    volumes:
      - ollama-models:/root/.ollama

volumes:
  brains:
  outputs:
  gpu-locks:
  kit-cache:
  kit-data:
  kit-logs:
  home-cache:
  compute-cache:
  hub-cache:
  ollama-models:
