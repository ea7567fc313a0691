"""`aci ask`: put a question to a brain at rest."""

import argparse

from aci_ext.commands.brains import brain_file, stored_mind
from aci_ext.config import compose
from aci_ext.errors import InputError
from aci_ext.mind.memory.meaning import Encoder, NoModel
from aci_ext.text import printable


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "aci ask", description="Answer from a brain's records, citing their ids."
    )
    parser.add_argument("brain", metavar="BRAIN", nargs="?", help="a brain file, or a run's folder")
    parser.add_argument("question", metavar="QUESTION", nargs="*", help="as in: why did you do it?")
    parser.add_argument("--model", help="the sentence model: a hub name, a folder, or 'none'")
    parser.add_argument("--download", action="store_true", help="fetch the sentence model first")
    arguments = parser.parse_intermixed_args(argv)
    model = "null" if arguments.model == "none" else arguments.model
    overrides = [f"language.embedding_model={model}"] if model else []
    question = " ".join(arguments.question).strip()
    if not question and (arguments.brain or not arguments.download):
        parser.error('give a brain and a question, as in: aci ask BRAIN "what do you believe?"')
    if arguments.download:
        _download(compose(overrides).language.embedding_model)
    if question:
        with stored_mind(brain_file(arguments.brain), overrides) as agent:
            print("\n".join(map(printable, agent.answer(question).split("\n"))))
    return 0


def _download(model: str | None) -> None:
    if model is None:
        raise InputError("--download needs a model: leave out `--model none`.")
    try:
        Encoder(model, download=True)
    except NoModel as reason:
        raise InputError(f"There is no sentence model: {reason}.") from reason
    print(f"{model} is on this machine.")
