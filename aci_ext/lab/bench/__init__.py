"""`aci bench`: speed and scale, each figure beside its yardstick from the same run."""
