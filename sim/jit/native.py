"""A built-in kernel, which runs as object code: prebuilt if that is fresh, else from the cache, else compiled now."""

import inspect
import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property, update_wrapper
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.event import trigger_event

from sim.jit import binding, cache, prebuilt
from sim.jit.disk_cache import Order, delegate, dispatched
from sim.jit.fingerprint import digest, fingerprint, own_text
from sim.jit.front_end import translate
from sim.jit.linking import linked_only
from sim.jit.signatures import Copies, Misfit, Signature, WrongArgument, fitted, signature_of
from sim.jit.targets import Target, host

_TOOLS = digest(own_text("kernel", "linking", "front_end", "binding", "targets"), bool(numba.config.BOUNDSCHECK))

_log = logging.getLogger(__name__)


class Kernel:
    __slots__ = ("__call__", "__dict__")  # so that no Python runs between a caller and the loaded code
    __call__: Callable[..., Any]

    def __init__(self, function: Any) -> None:
        update_wrapper(self, function)
        self.py_func, self.__call__, self._loaded = function, self._fit_and_call, False

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.py_func)

    @cached_property
    def key(self) -> str:
        return fingerprint(self.py_func, self.signature, _TOOLS)

    @property
    def order(self) -> Order:
        return Order(self.py_func.__module__, self.py_func.__name__, None)

    @property
    def overloads(self) -> bool:
        """Whether it has code yet. A kernel that Numba dispatches, such as a user's, tells that by the same name."""
        return self._loaded or bool("_dispatcher" in vars(self) and self._dispatcher.overloads)

    def stored(self) -> bytes | None:
        return prebuilt.load(host(), self.key) or cache.load(*self._place())

    def build(self, *targets: Target) -> list[bytes]:
        with trigger_event("numba:compile", {"dispatcher": self, "args": (), "return_type": None}):
            bitcode = translate(self._routine, self.signature, self._symbol)
            return [binding.with_binding(bitcode, self.signature, self._symbol, target) for target in targets]

    def compile(self, types: Any = None) -> Any:
        """Its code, which is then in the cache. `types` asks for Numba's, for arguments that do not fit."""
        if types is not None:
            return self._dispatcher.compile(types)
        if (code := self.stored()) is None:
            cache.save(*self._place(), code := self.build(host())[0])
        return code

    def _place(self) -> tuple[str, str]:
        return self.py_func.__name__, digest(self.key, host())

    def _fit_and_call(self, *given: Any, **named: Any) -> Any:
        """The first call, and any whose arguments are not exactly of the kinds that the code takes."""
        bound = inspect.signature(self.py_func).bind(*given, **named)
        bound.apply_defaults()
        copies: Copies = []
        try:
            arguments = self._prepare(bound.args, copies)
        except Misfit as misfit:
            report(self, misfit)
            if not isinstance(misfit, WrongArgument):
                self.__call__ = self._dispatcher
            return self._dispatcher(*bound.args)
        result = self(*arguments)
        for original, copy in copies:
            if original.flags.writeable:
                original[...] = copy
        return result

    def _prepare(self, given: tuple[Any, ...], copies: Copies) -> tuple[Any, ...]:
        with nullcontext() if self._loaded else global_compiler_lock:
            arguments = fitted(self.signature.arguments, given, copies)
            if not self._loaded:
                if (code := self.stored()) is None:
                    delegate(self.order)
                    code = self.compile()
                self.__call__ = binding.load(code, self.signature, self._symbol, self._fit_and_call)
                self._loaded = True
        return arguments

    @property
    def _symbol(self) -> str:
        return f"kernel_{self.key}"

    @cached_property
    def _dispatcher(self) -> Any:
        return dispatched(self.py_func)

    @cached_property
    def _routine(self) -> Any:
        return linked_only(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        """To another kernel, it is a routine."""
        return numba.typeof(self._routine)


def report(kernel: Kernel, misfit: Misfit) -> None:
    """It costs a user only a wait, but it is a fault in Siltworks, and fails a test."""
    _log.debug("%s.%s is left to Numba: %s", kernel.order.module, kernel.order.name, misfit)
