"""Kit's event plumbing. A subscription lasts as long as somebody holds it."""

import traceback
import weakref
from types import SimpleNamespace


class Subscription:
    def __init__(self, topic, function, order):
        self.topic, self.function, self.order = topic, function, order

    def reset(self):
        self.topic = None

    unsubscribe = reset


class Bus:
    def __init__(self):
        self._subscriptions = []
        self.errors = []  # Kit logs what a callback raises, and carries on

    def subscribe(self, topic, function, order=0):
        subscription = Subscription(topic, function, order)
        self._subscriptions.append(weakref.ref(subscription))
        return subscription

    def observe_event(self, *, event_name, on_event, observer_name, order=0):
        return self.subscribe(event_name, on_event, order)

    def topics(self):
        return sorted(one.topic for one in self._alive())

    def _alive(self):
        alive = [one for ref in self._subscriptions if (one := ref()) and one.topic]
        self._subscriptions = [weakref.ref(one) for one in alive]
        return alive

    def send(self, topic, *arguments):
        # Kit promises nothing about equal orders, so the newest goes first, the awkward way.
        due = [one for one in reversed(self._alive()) if one.topic == topic]
        due = [weakref.ref(one) for one in sorted(due, key=lambda one: one.order)]
        for ref in due:
            function = getattr(ref(), "topic", None) and ref().function
            if function:
                self.call(function, *(arguments or [SimpleNamespace(event_name=topic)]))

    def call(self, function, *arguments):
        try:
            function(*arguments)
        except BaseException:  # noqa: BLE001
            self.errors.append(traceback.format_exc())
