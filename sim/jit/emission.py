"""Emits kernels as ordinary object files, for a linker to put in a library that needs no Python."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm

from sim.jit import cache
from sim.jit.fingerprint import digest, own_text, remember
from sim.jit.front_end import translate
from sim.jit.linking import linked_only
from sim.jit.native import Kernel
from sim.jit.targets import Target, machine_for, optimise

F = TypeVar("F", bound=Callable[..., Any])

WASM = Target("wasm", "wasm32-unknown-wasi", "generic", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext")

_EXACT = re.compile(r"llvm\.(?!a?(sin|cos|tan)|exp\.|log|pow).*|mem(set|cpy|move)|sqrtf?")
"""What code may call, since it gives the same result on every system."""


def entry(function: F) -> F:
    """A kernel that only a game's runtime calls, so the editor's prebuilt code leaves it out."""
    remember(function.__code__.co_filename)
    return cast(F, Kernel(function))


def symbol_of(kernel: Kernel) -> str:
    return f"core_{kernel.key}"


def key_of_object(kernel: Kernel, target: Target) -> str:
    return digest(kernel.key, target, own_text("emission"))


def cached_object(kernel: Kernel, target: Target) -> bytes | None:
    return cache.load(kernel.order.name, key_of_object(kernel, target))


def emit(kernel: Kernel, target: Target) -> bytes:
    """Only for a process that has called `leave_all_unoptimised`. It keeps both the IR and the code in the cache."""
    name, key = kernel.order.name, digest(kernel.key, "IR")
    if (bitcode := cache.load(name, key)) is None:
        cache.save(name, key, bitcode := translate(linked_only(kernel.py_func), kernel.signature, symbol_of(kernel)))
    cache.save(name, key_of_object(kernel, target), code := _object_code(bitcode, target))
    return code


def _object_code(bitcode: bytes, target: Target) -> bytes:
    module, machine, is_wasm = llvm.parse_bitcode(bitcode), machine_for(target, linked=True), target == WASM
    for function in module.functions:
        if function.name.startswith("core_"):
            function.visibility = "hidden"
    if is_wasm:
        module = llvm.parse_assembly(_with_masks_spelt_out(str(module)))
    optimise(module, target, machine, 2 if is_wasm else 3)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.is_declaration and not _EXACT.fullmatch(symbol.name):
            raise ValueError(f"it needs {symbol.name}, which differs between systems or is missing from some")
    return machine.emit_object(module)


def _with_masks_spelt_out(text: str) -> str:
    """LLVM's back end for WebAssembly gets a cast between 64 flags and a word wrong, silently."""
    text = re.sub(r"= bitcast (<64 x i1> .*) to i64$", r"= call i64 @mask_of(\1)", text, flags=re.MULTILINE)
    text = re.sub(r"= bitcast (i64 .*) to <64 x i1>$", r"= call <64 x i1> @flags_of(\1)", text, flags=re.MULTILINE)
    quarters = "".join(
        f"""
        %bytes{nth} = shufflevector <64 x i8> %bytes, <64 x i8> poison, {_vector("i32", range(16 * nth, 16 * nth + 16))}
        %bits{nth} = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %bytes{nth})
        %wide{nth} = zext i32 %bits{nth} to i64
        %placed{nth} = shl i64 %wide{nth}, {16 * nth}
        %mask{nth + 1} = or i64 %mask{nth}, %placed{nth}"""
        for nth in range(4)
    )
    return f"""{text}
    declare i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)
    define internal i64 @mask_of(<64 x i1> %flags) alwaysinline {{
        %bytes = sext <64 x i1> %flags to <64 x i8>
        %mask0 = or i64 0, 0 {quarters}
        ret i64 %mask4
    }}
    define internal <64 x i1> @flags_of(i64 %mask) alwaysinline {{
        %words = insertelement <2 x i64> zeroinitializer, i64 %mask, i32 0
        %bytes = bitcast <2 x i64> %words to <16 x i8>
        %own = shufflevector <16 x i8> %bytes, <16 x i8> poison, {_vector("i32", (lane // 8 for lane in range(64)))}
        %bit = and {_vector("i8", (1 << lane % 8 for lane in range(64)))}, %own
        %flags = icmp ne <64 x i8> %bit, zeroinitializer
        ret <64 x i1> %flags
    }}"""


def _vector(kind: str, values: Iterable[int]) -> str:
    items = [f"{kind} {value}" for value in values]
    return f"<{len(items)} x {kind}> <{', '.join(items)}>"
