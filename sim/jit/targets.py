"""The platforms that have prebuilt code, and the back end, which turns LLVM's IR into object code for one of them."""

import sys
from functools import cache, partial
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from sim.jit.signatures import Misfit

_X86_64_V3 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"


class Target(NamedTuple):
    name: str
    triple: str
    processor: str
    features: str = ""
    header: int = 16  # the bytes at the start of every Python object


SHIPPED = (
    Target("linux-x86_64", "x86_64-unknown-linux-gnu", "x86-64-v3"),
    Target("linux-aarch64", "aarch64-unknown-linux-gnu", "generic"),
    Target("darwin-aarch64", "arm64-apple-macosx11.0", "apple-m1"),
    Target("win32-x86_64", "x86_64-pc-windows-msvc-elf", "x86-64-v3"),  # on Windows too, LLVM's loader takes ELF
)


def host_name() -> str:
    return f"{sys.platform}-{llvm.get_process_triple().partition('-')[0].replace('arm64', 'aarch64')}"


@cache
def host() -> Target:
    """The shipped target whose code runs here, or else one for just this machine."""
    name, triple, header = host_name(), llvm.get_process_triple(), object.__basicsize__
    features = llvm.get_host_cpu_features() if name.endswith("x86_64") else llvm.FeatureMap()
    for target in SHIPPED:
        needed = _X86_64_V3.split() if target.processor == "x86-64-v3" else ()
        if (target.name, target.header) == (name, header) and all(map(features.get, needed)):
            return target
    triple += "-elf" if sys.platform == "win32" else ""
    return Target("local", triple, llvm.get_host_cpu_name(), features.flatten(), header)


def machine_for(target: Target, linked: bool = False) -> Any:
    """Unless its code is to be `linked`, it is set up as Numba's is, so the loader meets only relocations it knows."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    create = partial(llvm.Target.from_triple(target.triple).create_target_machine, target.processor, target.features, 3)
    if linked:
        return create("static" if target.triple.startswith("wasm") else "pic", "small")
    return create("static" if target.triple.startswith("x86") else "default", "large", jit=True)


def optimise(module: Any, target: Target, machine: Any, level: int = 3) -> None:
    """No operation allows fusing or reordering, so every target rounds alike."""
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    options = llvm.create_pipeline_tuning_options(speed_level=level)
    options.loop_vectorization, options.slp_vectorization, options.loop_unrolling = True, False, level == 3
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)


def object_code(module: Any, target: Target) -> bytes:
    optimise(module, target, machine := machine_for(target))
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name.startswith(("numba", ".numba", "NRT_")):
            raise Misfit(f"it needs {symbol.name}, which only a running Numba has")
    return machine.emit_object(module)
