"""The reasoning API: the one way in which anything here asks a language model."""

import logging
from dataclasses import dataclass
from threading import Thread
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from aci_ext.errors import InputError, suggest
from aci_ext.mind.llm.config import LlmConfig
from aci_ext.mind.llm.reply_log import ReplyLog
from aci_ext.mind.llm.reply_repair import repair_reply

if TYPE_CHECKING:
    import ollama

_LOG = logging.getLogger(__name__)
_CHECK_SECONDS = 5.0
_LOAD_SECONDS = 900.0


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    schema: dict[str, Any]  # JSON schema of the reply
    max_tokens: int


@dataclass(frozen=True)
class Reply:
    """An object, which may still miss or mistype any field; or why there is none."""

    data: dict[str, Any] | None = None
    error: str = ""


class Reasoner:
    def __init__(self, config: LlmConfig, seed: int) -> None:
        self._config, self._seed = config, seed
        self._log = ReplyLog(config.log, must_exist=config.replay) if config.log else None
        routes = [] if config.replay else _routes(config)
        self._routes = [(_client(host, config.timeout), host, model) for host, model in routes]
        self._loading: dict[tuple[str, str], Thread] = {}

    def ask(self, request: Request) -> Reply:
        """Blocks for up to the time-out. A server's failure comes back as `Reply.error`."""
        logged = {"model": self._config.model, "seed": self._seed, **vars(request)}
        text, error = self._log.find(logged) if self._log else None, "it is not in the reply log"
        for client, host, model in self._routes if text is None else ():
            try:
                text = self._chat(client, model, request)
            except _server_errors() as failure:
                error = f"{model}: {type(failure).__name__}: {failure}"[:300]
                self._load(host, model, failure)
                continue
            if self._log:
                self._log.add(logged, text)
            break
        if text is None:
            return Reply(error=error)
        data = repair_reply(text)
        return Reply(data, "" if data else f"the reply holds no JSON object: {text[:80]!r}")

    def _load(self, host: str, model: str, failure: Exception) -> None:
        """Ollama drops a load when its client gives up, so one request waits for it in peace."""
        import httpx

        def load() -> None:
            try:
                _client(host, _LOAD_SECONDS).chat(model, [])
            except _server_errors() as error:
                _LOG.info("%s was not loaded: %s", model, error)

        waiting = self._loading.get((host, model))
        if isinstance(failure, httpx.ReadTimeout) and not (waiting and waiting.is_alive()):
            self._loading[host, model] = Thread(target=load, name="aci-llm-load", daemon=True)
            self._loading[host, model].start()

    def _chat(self, client: "ollama.Client", model: str, request: Request) -> str:
        config = self._config
        options = {
            "num_predict": request.max_tokens,
            "temperature": config.temperature,
            "seed": self._seed % 2**31,
        } | ({"num_thread": config.threads} if config.threads else {})
        messages = [
            {"role": "system", "content": request.system},
            {"role": "user", "content": request.prompt},
        ]
        # A model that thinks first would use up the cap, and leave the reply empty.
        response = client.chat(model, messages, format=request.schema, options=options, think=False)
        return response.message.content or ""


def check_server(config: LlmConfig) -> None:
    """Refuse to start with a server that is down or lacks the model."""
    if config.provider == "none":
        return
    for host, model in () if config.replay else _routes(config):
        try:
            names = [item.model or "" for item in _client(host, _CHECK_SECONDS).list().models]
        except _server_errors() as error:
            raise InputError(
                f"No Ollama server answers at {host} ({type(error).__name__}). "
                "Start one with `ollama serve`, set llm.host, or use llm=none."
            ) from error
        if model not in names and f"{model}:latest" not in names:
            raise InputError(
                f"The Ollama server at {host} has no model '{model}'. "
                f"Fetch it with `ollama pull {model}`, or set llm.model. {suggest(model, names)}"
            )


def _routes(config: LlmConfig) -> list[tuple[str, str]]:
    first = (config.host, config.model)
    second = (config.fallback_host or config.host, config.fallback_model or config.model)
    return list(dict.fromkeys((first, second)))


def _client(host: str, timeout: float) -> "ollama.Client":
    import ollama  # slow to import, and most runs have no model

    # A proxy from the environment would take a prompt for this machine off it.
    local = urlsplit(host if "//" in host else f"//{host}").hostname in (
        "127.0.0.1",
        "localhost",
        "::1",
    )
    return ollama.Client(host, timeout=timeout, trust_env=not local)


def _server_errors() -> tuple[type[Exception], ...]:
    import httpx
    import ollama

    # ValueError and TypeError: an answer that is not Ollama's JSON.
    failures = (httpx.HTTPError, httpx.InvalidURL, ollama.ResponseError, ConnectionError)
    return (*failures, ValueError, TypeError)
