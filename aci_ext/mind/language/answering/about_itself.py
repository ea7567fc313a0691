"""What it is, how it stands, and what it can do."""

from dataclasses import dataclass

from aci_ext.interfaces.body import Effect
from aci_ext.mind.context import Context
from aci_ext.mind.language.answering.known import Known, cited
from aci_ext.mind.language.lexicon import Lexicon
from aci_ext.mind.language.paraphrase import listed
from aci_ext.mind.memory.system import Memory

_ABILITIES = {Effect.RELOCATE: "put things in places", Effect.PROBE: "weigh them"}


@dataclass(frozen=True)
class Itself:
    _context: Context
    _memory: Memory
    _known: Known
    _lexicon: Lexicon

    def story(self) -> list[str]:
        about = self._known.self_description()
        lived = about.get("episodes_lived", 0)
        lines = [
            "I am ACI, a program that runs a robot and learns as it works."
            + f" I have lived {lived} episodes." * bool(lived)
        ]
        lines += [cited(node.text, [node.id]) for node in self._memory.narrative(3)]
        if values := about.get("values"):
            lines.append(f"My values: {listed(f'{k} {v:.2f}' for k, v in values.items())}.")
        return lines

    def state(self) -> list[str]:
        affect = self._known.self_description().get("affect", {})
        signals = listed(f"{name} {level:.2f}" for name, level in affect.items())
        return [f"I make no claim to feelings or consciousness. My control signals are: {signals}."]

    def abilities(self) -> str:
        skills = self._context.skills
        if not skills:
            return "I am at rest, with no body: I can only answer questions."
        able = [_ABILITIES[each.effect] for each in skills if each.effect in _ABILITIES]
        able += self._lexicon.abilities
        return (
            f"I can {listed([*dict.fromkeys(able), 'keep standing orders', 'answer questions'])}."
        )
