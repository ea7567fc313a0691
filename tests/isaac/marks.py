import pytest

# For a case that takes the same path through the adapter in both versions.
one_version = pytest.mark.parametrize("kit", ["6.0"], indirect=True)
