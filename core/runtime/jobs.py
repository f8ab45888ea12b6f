"""Work in the background. Those who ask for the same recipe share a job, which stops without them."""

import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from typing import Any

from . import memory, progress, results
from .names import Name
from .recipes import Recipe

# Long enough for a page to ask again after a change of mind.
_GRACE_SECONDS = 0.5
_LONG_SECONDS = 0.4

_running: dict[Name, "Job"] = {}
_lock = threading.Lock()


class Job:
    def __init__(self, recipe: Recipe, doing: str, estimate: float) -> None:
        self.name, self.doing, self._estimate = recipe.name, doing, estimate
        self.work = getattr(recipe.work, "__func__", recipe.work)
        self.done: float | None = None
        self.ended = threading.Event()
        self.waiters: set[Waiter] = set()
        self._left_at = self._started = time.monotonic()
        self._claim = memory.Claim(is_patient=True)
        self._value: Any = None
        self._error: BaseException | None = None

    @property
    def is_waiting_for_memory(self) -> bool:
        return self._claim.is_waiting

    @property
    def seconds_left(self) -> float | None:
        """From the pace so far or, until that is known, the estimate."""
        spent = time.monotonic() - self._started
        if self.done and 0.03 < self.done < 1:
            return spent * (1 - self.done) / self.done
        return self._estimate - spent if self._estimate > spent else None

    def result(self) -> Any:
        self.ended.wait()
        if self._error:
            raise self._error
        return self._value

    def _hear(self, done: float | None) -> None:
        if self.is_waiting_for_memory:
            self._started = time.monotonic()
        if done is not None:
            self.done = min(max(done, 0.0), 1.0)
        if not self.waiters and time.monotonic() - self._left_at > _GRACE_SECONDS:
            with _lock:
                if not self.waiters:
                    self._retire()
                    raise progress.Cancelled

    def _retire(self) -> None:
        if _running.get(self.name) is self:
            del _running[self.name]

    def _run(self, make: Callable[[], Any]) -> None:
        try:
            with progress.heard_by(self._hear), memory.claiming(self._claim):
                self._value = make()
        except progress.Cancelled:
            # A new one, whose traceback doesn't hold the work's arrays.
            self._error = progress.Cancelled()
        except BaseException as error:
            self._error = error
        with _lock:
            self._retire()
            for waiter in self.waiters:
                waiter._jobs.remove(self)
            self.waiters.clear()
        self.ended.set()
        if time.monotonic() - self._started > _LONG_SECONDS:
            memory.release_freed_memory()


class Waiter:
    """One visitor, and the jobs that they wait for."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []

    @property
    def jobs(self) -> list[Job]:
        return list(self._jobs)

    def ask(self, recipe: Recipe, doing: str, estimate: float = 0, keep: bool = True) -> Job:
        """Joins the recipe's job, or starts it. It replaces the same work with other arguments."""
        with _lock:
            if (job := _running.get(recipe.name)) is None:
                job = _running[recipe.name] = Job(recipe, doing, estimate)
                make = (lambda: results.result_of(recipe)) if keep else recipe.make
                run = copy_context().run
                threading.Thread(target=run, args=(job._run, make), daemon=True).start()
            if self not in job.waiters:
                job.waiters.add(self)
                self._jobs.append(job)
        self.leave(lambda other: other is not job and other.work is job.work)
        return job

    def leave(self, is_unwanted: Callable[[Job], bool] = lambda _: True) -> None:
        with _lock:
            for job in list(filter(is_unwanted, self._jobs)):
                self._jobs.remove(job)
                job.waiters.discard(self)
                job._left_at = time.monotonic()


def is_running(name: Name) -> bool:
    return name in _running
