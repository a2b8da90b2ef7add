"""Emits kernels as ordinary object files, for a linker to put in a library that needs no Python."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm

from sim.jit import cache, wasm
from sim.jit.fingerprint import digest, own_text, remember
from sim.jit.front_end import translate
from sim.jit.linking import linked_only
from sim.jit.native import Kernel
from sim.jit.targets import Target, machine_for, optimise

F = TypeVar("F", bound=Callable[..., Any])

WASM = Target("wasm", "wasm32-unknown-wasi", "generic", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext")

_RARE = ("sim.embedded.", "sim.rules.debris.", "sim.rules.blast.radial")
"""Entries that take little of a tick, so that size matters more than speed."""

_EXACT = re.compile(r"llvm\.(?!a?(sin|cos|tan)|exp\.|log|pow).*|mem(set|cpy|move)|sqrtf?")
"""What code may call, since it gives the same result on every system."""


def entry(function: F) -> F:
    """A kernel that only a game's runtime calls, so the editor's prebuilt code leaves it out."""
    remember(function.__code__.co_filename)
    return cast(F, Kernel(function))


def symbol_of(kernel: Kernel) -> str:
    return f"core_{kernel.key}"


def key_of_object(kernel: Kernel, target: Target) -> str:
    return digest(kernel.key, target, own_text("emission"), own_text("wasm") * (target == WASM))


def cached_object(kernel: Kernel, target: Target) -> bytes | None:
    return cache.load(kernel.order.name, key_of_object(kernel, target))


def emit(kernel: Kernel, target: Target) -> bytes:
    """Only for a process that has called `leave_all_unoptimised`. It keeps both the IR and the code in the cache."""
    name, key = kernel.order.name, digest(kernel.key, "IR")
    if (bitcode := cache.load(name, key)) is None:
        cache.save(name, key, bitcode := translate(linked_only(kernel.py_func), kernel.signature, symbol_of(kernel)))
    code = _object_code(bitcode, target, kernel.order.module.startswith(_RARE))
    cache.save(name, key_of_object(kernel, target), code)
    return code


def _object_code(bitcode: bytes, target: Target, is_rare: bool) -> bytes:
    module, machine = llvm.parse_bitcode(bitcode), machine_for(target, linked=True)
    for function in module.functions:
        if function.name.startswith("core_"):
            function.visibility = "hidden"
    if target == WASM:
        module = wasm.optimised(module, target, machine, smallest=is_rare)
    else:
        optimise(module, target, machine)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.is_declaration and not _EXACT.fullmatch(symbol.name):
            raise ValueError(f"it needs {symbol.name}, which differs between systems or is missing from some")
    return machine.emit_object(module)
