"""The ways in which a skill can end early."""

from aci_ext.interfaces.body import Attributes, Status


class SkillEnded(Exception):
    """`reason` completes "I could not, because ..."."""

    status = Status.INTERRUPTED

    def __init__(self, reason: str, findings: Attributes | None = None) -> None:
        super().__init__(reason)
        self.reason, self.findings = reason, findings or {}


class Failed(SkillEnded):
    """It was tried, and the world did not allow it. The mind learns from this."""

    status = Status.FAILED


class Blocked(SkillEnded):
    """It cannot be tried, or was given up."""

    status = Status.BLOCKED


class Surprised(Blocked):
    """The scene is not as last seen. Another look may help."""
