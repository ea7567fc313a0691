"""What it remembers: of an episode, of being told, of its rules, or by a search."""

from concurrent.futures import Future, ThreadPoolExecutor

from aci_ext.mind.context import Context
from aci_ext.mind.language.answering.known import Known, cited, memory_text
from aci_ext.mind.language.answering.looking import sentence
from aci_ext.mind.language.config import LanguageConfig
from aci_ext.mind.language.grounding import answers_to
from aci_ext.mind.language.paraphrase import listed
from aci_ext.mind.language.text import meaning, meanings
from aci_ext.mind.language.tree import Question
from aci_ext.mind.memory.meaning import MeaningSearch
from aci_ext.mind.memory.system import Memory
from aci_ext.mind.thought import Source
from aci_ext.mind.wording import times

_MOST_LINES = 12
_MOST_RECALLED = 4
_SEARCHED_LIVE = 2000  # the latest memories, so that a tick does not read the whole brain


class Recollection:
    def __init__(
        self, config: LanguageConfig, context: Context, memory: Memory, known: Known
    ) -> None:
        self._context, self._memory, self._known = context, memory, known
        self.search = MeaningSearch(config.embedding_model, config.recall_candidates, meaning)
        self.searching: list[Future[list[str]]] = []
        self._worker = ThreadPoolExecutor(1)  # its thread starts with the first job

    def search_for(self, question: Question, *, live: bool) -> list[str]:
        # Newest first, with the everyday actions and advice after the rarer kinds.
        nodes = self._memory.nodes(limit=_SEARCHED_LIVE if live else None)[::-1]
        nodes.sort(key=lambda node: node.kind in ("action", "advice", "episode", "hypothesis"))
        latest = {node.text: node for node in reversed(nodes)}
        texts = list(dict.fromkeys(node.text for node in nodes))

        def search() -> list[str]:
            found = self.search.search(question.text, texts, _MOST_RECALLED)
            hits = [memory_text(latest[texts[n]]) for n in found.indices]
            method = [] if live else [found.method]
            return [*(hits or ["I do not know: I remember nothing about that."]), *method]

        if live and self._context.realtime:
            self.searching.append(self._worker.submit(search))
            return []
        return search()

    def collect(self) -> list[str]:
        done = [job for job in self.searching if job.done()]
        self.searching = [job for job in self.searching if job not in done]
        return [" ".join(job.result()) for job in done]

    def told(self, question: Question) -> list[str]:
        """The latest orders, advice and lessons that name what the question does."""
        nouns = set(question.things[1:][-1:])  # what was said of red things holds for a red cube
        kinds, about = ("order", "advice", "lesson"), {*question.things, *question.place}
        told = [node for kind in kinds for node in self._memory.nodes(kind, _SEARCHED_LIVE)]
        fitting = [node for node in told if about <= {*meanings(node.text)}]
        fitting = fitting or [
            n for n in told if (about - nouns) and about - nouns <= {*meanings(n.text)}
        ]
        latest = sorted(fitting, key=lambda node: int(node.id[1:]))[-_MOST_RECALLED:]
        return (
            []
            if question.strange
            else [cited(sentence(n.text.rstrip(".")), [n.id]) for n in latest]
        )

    def episode(self, question: Question) -> list[str]:
        now = self._context.life_episode
        number = now if question.episode is None else question.episode
        if now == 1 and question.ago and number < 1:
            return ["Nothing: this is my first episode."]
        if not 1 <= number <= now:
            return [f"I do not know: I have lived {now} episodes, and {number} is not one of them."]
        nodes = [
            node for node in self._memory.episode(number) if node.source is not Source.IMAGINED
        ]
        nodes = [node for node in nodes if node.kind not in ("chapter", "advice")]
        # Like actions are merged into one memory, so the episode's own note links to them.
        linked = [
            other for n in nodes if n.kind == "episode" for other in self._memory.linked(n.id)
        ]
        nodes = [n for n in linked if number in n.repeats and n not in nodes] + nodes
        lines = [cited(node.text, [node.id]) for node in nodes]
        told = {node.data.get("decision") for node in nodes if node.life_episode == number}
        texts = " ".join(lines)
        lines[:0] = [
            cited(f"I chose to {decision.options[0].text}", [decision.id])
            for decision in self._known.decisions
            if decision.life_episode == number
            and decision.id not in told
            and decision.options[0].text not in texts
        ]
        if not lines:
            gone = f"I do not know: I have kept nothing of episode {number}."
            return ["I have done nothing yet." if self._context.tick and now == 1 else gone]
        return [f"Episode {number}:", *lines[-_MOST_LINES:]]

    def changes(self) -> list[str]:
        episodes = self._known.changes()
        if not episodes:
            return ["No. I have noticed no change in the rules."]
        shown = listed(map(str, episodes[-_MOST_LINES:]))
        which = "episodes" if episodes[1:] else "episode"
        lines = [f"Yes, {times(len(episodes))}, as I judge it: in {which} {shown}."]
        held = [n for n in self._memory.nodes("episode", _SEARCHED_LIVE) if "belief" in n.data]
        before = [node for node in held if node.life_episode < episodes[-1]][-1:]
        after = [node for node in held if node.life_episode >= episodes[-1]][-1:]
        for when, nodes in (("Before the last", before), ("Since", after)):
            lines += [cited(f"{when}: {node.data['belief']}", [node.id]) for node in nodes]
        return lines

    def fits_any(self, question: Question) -> bool:
        words = set(question.things)
        return bool(words) and any(
            words <= answers_to({"text": node.text})
            for node in self._memory.nodes(limit=_SEARCHED_LIVE)
        )
