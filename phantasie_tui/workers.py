"""Other processes, for work that must not keep a key waiting or that can use every core.

A worker is a new interpreter that calls the functions it is sent. Functions, arguments and results must pickle. It
starts when it is first needed, runs at low priority, and is kept for the next call. Its standard input is a pipe that
nothing is written to, and it ends when that closes, which the system sees to however its parent ends.

It is started with `subprocess`, since `multiprocessing` would hand it the terminal and run the main script again.

A campaign travels in pieces of 64 KB, between which keys are answered.
"""

import contextlib
import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from .rules.model.progress import Progress, unwatched
from .rules.model.refusal import Refusal

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

IN_PLACE = False  # set by tests that are not about processes: the caller then does all the work
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_WORTH_SHARING = 0.05  # seconds of work, below which no process is started
_TELL_EVERY = 0.1  # seconds between reports of progress
_AHEAD = 4  # items for each core that may be begun before the caller has asked for their results
_START = f"import os, sys; os.nice(10); sys.path[:] = sys.argv[3:]; import {__name__} as w; w.serve()"


class WorkerDied(Refusal):
    def __init__(self, status: int) -> None:
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        super().__init__(f"The process that was doing the work ended ({how}). Nothing has changed, so try again")


class Worker:
    """One process. One thread at a time may call it, and any thread may end it."""

    def __init__(self) -> None:
        (its_calls, calls), (answers, its_answers) = os.pipe(), os.pipe()
        self._calls, self._answers = os.fdopen(calls, "wb"), os.fdopen(answers, "rb")
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(its_calls), str(its_answers), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=(its_calls, its_answers),
                process_group=0,  # out of reach of the terminal's Ctrl+C and Ctrl+Z
            )
        except OSError as error:
            self._calls.close()
            self._answers.close()
            raise Refusal(f"No process could be started for the work: {error.strerror}") from None
        finally:
            os.close(its_calls)
            os.close(its_answers)

    def call(self, work: Callable[..., Result], *given: object, told: Callable[..., object] = print) -> Result:
        """Return or raise what `work(*given)` does in the worker. `told` gets its reports of progress."""
        try:
            self._calls.writelines(_pickled((work, given)))
            self._calls.flush()
            while (answer := pickle.load(self._answers))[0] == "told":  # each read lets other threads run
                told(*answer[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise WorkerDied(self.process.returncode) from None
        except BaseException:  # with half a message in a pipe, the worker is of no more use
            self.close()
            raise
        if answer[0] == "raised":
            raise answer[1]
        result: Result = answer[1]
        return result

    def end(self) -> None:
        """End the process at once. A call that is under way raises WorkerDied."""
        self.process.kill()

    def close(self) -> None:
        self.end()
        self.process.wait()
        for pipe in self._calls, self._answers, self.process.stdin:
            with contextlib.suppress(OSError):
                assert pipe
                pipe.close()


class _Frames(list[bytes]):
    def write(self, frame: bytes) -> None:
        self.append(frame)
        time.sleep(0.0005)  # pickle would keep the interpreter from a key until it had done a whole campaign


def _pickled(value: object) -> list[bytes]:
    frames = _Frames()
    pickle.dump(value, frames, pickle.HIGHEST_PROTOCOL)
    return frames


_idle: list[Worker] = []
_idle_lock = threading.Lock()


@contextlib.contextmanager
def borrowed() -> Generator[Worker]:
    """Lend the worker that was used last, or a new one."""
    worker = None
    with _idle_lock:
        while _idle and not worker:
            if (worker := _idle.pop()).process.poll() is not None:
                worker.close()
                worker = None
    worker = worker or Worker()
    try:
        yield worker
    finally:
        with _idle_lock:
            _idle.append(worker)


def dismiss() -> None:
    """End the workers that have nothing to do."""
    with _idle_lock:
        while _idle:
            _idle.pop().close()


class Task(Generic[Result]):
    """One long call, `work(progress, *given)`, which any thread may stop by ending its process."""

    def __init__(self, work: Callable[..., Result], *given: object) -> None:
        self._work, self._given = work, given
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._is_stopped = False

    def result(self, progress: Progress) -> Result:
        """Do the work, and wait for it. If it is stopped, this raises WorkerDied."""

        def report(what: str, done: int, total: int) -> None:
            if self._is_stopped:
                raise WorkerDied(-signal.SIGKILL)
            progress(what, done, total)

        if IN_PLACE:
            return self._work(_now_and_then(report), *self._given)
        with borrowed() as worker:
            with self._lock:
                if self._is_stopped:
                    raise WorkerDied(-signal.SIGKILL)
                self._worker = worker
            try:
                result: Result = worker.call(_with_progress, self._work, *self._given, told=report)
                return result
            finally:
                with self._lock:
                    self._worker = None
                    if self._is_stopped:  # so that a dying worker is not lent again
                        worker.close()

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            if self._worker:
                self._worker.end()


def _now_and_then(progress: Progress) -> Progress:
    due = time.monotonic() + _TELL_EVERY

    def report(what: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _TELL_EVERY
            progress(what, done, total)

    return report


# Every core


def on_all_cores(
    work: Callable[..., Result],
    shared: Shared,
    items: Iterable[Item],
    here_too: bool = True,
    progress: Progress | None = None,
) -> Generator[Result]:
    """Yield `work(shared, item)` for each item, in order, as the results come. Each worker is sent `shared` once.

    The items may be endless, and each should take some tens of milliseconds. To cancel, close the generator or drop
    it: a worker finishes the item in hand, and stays warm. The caller works too until a worker is ready, so a small
    job starts no process. The console passes `here_too=False`, and calls from a thread, which then only waits.

    With `progress`, which any thread may call, it is `work(progress, shared, item)`, as for a Task.
    """
    here = partial(work, _now_and_then(progress)) if progress else work
    if IN_PLACE or _is_one_of_many or (here_too and CORES == 1):
        yield from (here(shared, item) for item in items)
        return
    rest, began = iter(items), time.monotonic()
    while here_too and time.monotonic() - began < _WORTH_SHARING:
        try:
            item = next(rest)
        except StopIteration:
            return
        yield here(shared, item)
    there = partial(_with_progress, work) if progress else work
    yield from _Sharing(there, shared, rest, progress or unwatched).results(here if here_too else None)


_free_cores = threading.Semaphore(CORES)  # so that a new job waits for a cancelled one's workers, and starts no more


class _Sharing(Generic[Shared, Item, Result]):
    """One job's items, and a thread for each core that carries them to a worker."""

    def __init__(
        self, work: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item], told: Progress
    ) -> None:
        self._shared, self._items, self._told = shared, iter(items), told
        self._parcel = b"".join(_pickled((work, shared)))
        self._changed = threading.Condition()
        self._unbegun: list[tuple[Item, Future[Result]]] = []
        self._is_over = self._has_worker = False
        self._failure: Future[Result] = Future()

    def results(self, here: Callable[[Shared, Item], Result] | None) -> Generator[Result]:
        coming: list[Future[Result]] = []
        threads = 0
        try:
            while True:
                for item in islice(self._items, _AHEAD * CORES - len(coming)):
                    coming.append(Future())
                    with self._changed:
                        self._unbegun.append((item, coming[-1]))
                        self._changed.notify()
                    if threads < CORES:
                        threads += 1
                        threading.Thread(target=self._carry, daemon=True).start()
                if not coming:
                    return
                first = coming.pop(0)
                with self._changed:
                    mine = self._unbegun.pop(0) if here and not self._has_worker else None
                if here and mine:
                    yield here(self._shared, mine[0])
                else:
                    wait([first, self._failure], return_when=FIRST_COMPLETED)
                    yield (first if first.done() else self._failure).result()
        finally:
            with self._changed:
                self._is_over = True
                self._changed.notify_all()

    def _carry(self) -> None:
        try:
            with _free_cores:
                if not self._is_over:
                    with borrowed() as worker:
                        worker.call(_take_up, self._parcel)
                        while task := self._next():
                            self._do(worker, *task)
        except Exception as error:
            with self._changed:
                if not self._failure.done():
                    self._failure.set_exception(error)

    def _next(self) -> tuple[Item, Future[Result]] | None:
        with self._changed:
            self._has_worker = True
            self._changed.wait_for(lambda: self._unbegun or self._is_over)
            return None if self._is_over else self._unbegun.pop(0)

    def _do(self, worker: Worker, item: Item, result: Future[Result]) -> None:
        try:
            result.set_result(worker.call(_work_on, item, told=self._told))
        except WorkerDied:
            raise
        except Exception as error:  # raised in its turn, as on one core
            result.set_exception(error)


# In the worker

_answers: io.BufferedWriter | None = None
_in_hand: Any = None  # the work and what its items share
_is_one_of_many = False  # the other cores are then busy already


def _take_up(parcel: bytes) -> None:
    global _in_hand
    _in_hand = pickle.loads(parcel)


def _work_on(item: object) -> Any:
    global _is_one_of_many
    work, shared = _in_hand
    _is_one_of_many = True
    try:
        return work(shared, item)
    finally:
        _is_one_of_many = False


def _with_progress(work: Callable[..., Any], *given: object) -> Any:
    return work(_now_and_then(lambda *report: _answer("told", report)), *given)


def _answer(kind: str, value: object) -> None:
    assert _answers
    _answers.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
    _answers.flush()


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def serve() -> None:
    """Answer calls for as long as the parent lives."""
    global _answers
    threading.Thread(target=_end_with_parent, daemon=True).start()
    calls, _answers = os.fdopen(int(sys.argv[1]), "rb"), os.fdopen(int(sys.argv[2]), "wb")
    while True:
        _serve_one(*pickle.load(calls))


def _serve_one(work: Callable[..., object], given: tuple[object, ...]) -> None:
    try:
        _answer("returned", work(*given))
    except Exception as error:
        if not isinstance(error, Refusal):
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
        _answer("raised", error)
