# ACI on NVIDIA's Isaac Sim image. From the repository's root:
#   docker build -f docker/Dockerfile -t aci-isaac .
# Building does not start Isaac Sim. Whoever runs the image accepts NVIDIA's licence, or does not.
ARG ISAAC_SIM_VERSION=6.0.1
FROM nvcr.io/nvidia/isaac-sim:${ISAAC_SIM_VERSION}

ENV ISAAC_SIM_PATH=/isaac-sim \
    ACI_GPU_LOCKS=/data/locks

# A new named volume takes its owner from the folder that it covers.
USER root
RUN install -d -o 1234 -g 1234 /opt/aci /data /data/brains /data/locks /data/outputs \
        /isaac-sim/.cache /isaac-sim/.nv /isaac-sim/.nv/ComputeCache \
        /isaac-sim/kit/cache /isaac-sim/kit/data /isaac-sim/kit/logs /var/cache/hub
USER 1234

# The dependencies come first, so that a change to the source does not reinstall them.
COPY --chown=1234:1234 pyproject.toml /opt/aci/
COPY --chown=1234:1234 scripts/install-isaac /opt/aci/scripts/
RUN PIP_NO_CACHE_DIR=1 /isaac-sim/python.sh /opt/aci/scripts/install-isaac
COPY --chown=1234:1234 . /opt/aci

WORKDIR /data
# NVIDIA's check waits for the streaming app, which a headless run never starts.
HEALTHCHECK NONE
ENTRYPOINT ["/opt/aci/docker/entrypoint.sh"]
CMD ["doctor", "sim=isaac"]
