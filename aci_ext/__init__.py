"""ACI: an always-on cognitive agent for robots."""

import sys

__version__ = "0.2.0"

# Kit starts the IExt classes that this module exposes, and has loaded omni.ext by then.
if "omni.ext" in sys.modules:
    from aci_ext.kit.extension import AciExtension as AciExtension
