"""Lists the packages. `configs/` and `sim_scenes/` are installed inside `aci_ext`."""

from setuptools import find_packages, setup

SHIPPED = {"aci_ext.configs": "configs", "aci_ext.sim_scenes": "sim_scenes"}

setup(
    packages=[*find_packages(include=["aci_ext", "aci_ext.*"]), *SHIPPED],
    package_dir={"aci_ext": "aci_ext", **SHIPPED},
)
