"""Asks the model in the background, and keeps count of how that goes."""

import logging
from collections import Counter
from concurrent.futures import Future
from threading import Thread

from aci_ext.mind.context import Context
from aci_ext.mind.llm.client import Reasoner, Reply, Request
from aci_ext.mind.llm.config import LlmConfig

_LOG = logging.getLogger(__name__)


class Jobs:
    def __init__(self, config: LlmConfig, context: Context) -> None:
        self._config, self._context = config, context
        self._reasoner = Reasoner(config, context.seed)
        self.counts: Counter[str] = Counter()  # asked, answered, stale, failed
        self.last_error = ""
        self._failures_in_a_row = 0
        self._rest_until = 0

    @property
    def resting(self) -> bool:
        """After several failures in a row, the server is left alone for some episodes."""
        return self._context.life_episode < self._rest_until

    def start(self, request: Request) -> Future[Reply]:
        job: Future[Reply] = Future()

        def work() -> None:
            try:
                job.set_result(self._reasoner.ask(request))
            except Exception as error:  # noqa: BLE001 - raised again by `result`, in the tick
                job.set_exception(error)

        self.counts["asked"] += 1
        # A daemon, not a pool's worker: a hung server must not keep the process from ending.
        Thread(target=work, name="aci-llm", daemon=True).start()
        return job

    def succeed(self) -> None:
        self.counts["answered"] += 1
        self._failures_in_a_row = 0

    def fail(self, error: str) -> None:
        self.counts["failed"] += 1
        self.last_error = error
        self._failures_in_a_row += 1
        if self._failures_in_a_row == 1:
            _LOG.warning("The language model failed, and the agent goes on without it: %s", error)
        if self._failures_in_a_row >= self._config.max_failures:
            self._rest_until = self._context.life_episode + self._config.rest_episodes
