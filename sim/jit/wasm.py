"""Fits a kernel's IR to WebAssembly, whose vectors have 16 bytes and which has no masks.

LLVM's back end gets a cast between 64 flags and a word wrong, silently, and keeps flags that outlive their block as 64
separate numbers. So both uses of flags are spelt out, 16 bytes at a time.
"""

import hashlib
import re
from collections.abc import Iterable
from typing import Any

import llvmlite.binding as llvm

from sim.jit.targets import Target, optimise

_COMPARISON = re.compile(
    r"icmp (\w+) <64 x i(\d+)> (.*), (\S+)\n\s*(\S+) = bitcast <64 x i1> \S+ to i64$", re.MULTILINE
)
_PARTICULARS = re.compile(r" #\d+|, ![\w.]+ !\d+|;.*")  # numbers and remarks that differ from module to module
_PREFETCH = re.compile(r"call void @llvm\.prefetch.*")  # it has no instruction, but its loops would stay
_CHOICE = re.compile(r"= select (<64 x i1> \S+, (<64 x i(\d+)>) .*)$", re.MULTILINE)


def optimised(module: Any, target: Target, machine: Any, smallest: bool) -> Any:
    """A span takes four times the instructions here, so inlining every helper would double the download.

    Comparisons stay opaque calls until the rest is done, or LLVM would part them from their casts again.
    """
    for function in module.functions:
        for attribute in () if function.is_declaration else ("optsize", *["minsize"] * smallest):
            function.add_function_attribute(attribute)
    text = _PREFETCH.sub("", str(module).replace("{ alwaysinline ", "{ inlinehint "))
    tests = sorted({(found[1], int(found[2])) for found in _COMPARISON.finditer(text)})
    text = _COMPARISON.sub(r"freeze i1 0\n\5 = call i64 @mask_\1\2(<64 x i\2> \3, <64 x i\2> \4)", text)
    text = _CHOICE.sub(r"= call \2 @blend\3(\1)", text)
    opaque = (f"declare {_heading(*each)} memory(none) nounwind willreturn" for each in tests)
    module = llvm.parse_assembly("\n".join([text, *opaque, *map(_blend, (8, 16, 32, 64))]))
    optimise(module, target, machine, 2)

    comparisons = llvm.parse_assembly("".join(_comparison(*each) for each in tests))
    comparisons.triple, comparisons.data_layout = module.triple, module.data_layout
    module.link_in(comparisons)
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    if re.search(r"bitcast (<64 x i1>|.* to <64 x i1>)", str(module)):
        raise ValueError("it casts flags in a way that WebAssembly would get wrong")
    _share_constants(module)
    while _share_functions(module):
        pass
    return module


def _share_constants(module: Any) -> None:
    """The messages of errors would otherwise keep every function that raises one from being shared."""
    names = {each.name for each in module.global_variables}
    for constant in module.global_variables:
        text = str(constant).partition(" = ")[2]
        if text.startswith("internal") and " constant " in text and "@" not in text:
            _share(constant, text, names)


def _share_functions(module: Any) -> bool:
    """Those that use nothing private. Returns whether there were any."""
    names, shared = {each.name for each in module.functions}, False
    for function in module.functions:
        if function.linkage.name == "internal":
            text = (
                _PARTICULARS.sub("", str(function))
                .replace(f'@"{function.name}"', "")
                .replace(f"@{function.name}(", "(")
            )
            shared |= not re.search(r"@(?!llvm\.|shared_)", text) and _share(function, text, names)
    return shared


def _share(symbol: Any, text: str, taken: set[str]) -> bool:
    """Names it by its text, so that the linker keeps one for all the kernels."""
    name = f"shared_{hashlib.sha256(text.encode()).hexdigest()[:32]}"
    if name in taken:
        return False
    symbol.name, symbol.linkage, symbol.visibility = name, "linkonce_odr", "hidden"
    taken.add(name)
    return True


def _heading(predicate: str, bits: int) -> str:
    return f"i64 @mask_{predicate}{bits}(<64 x i{bits}> %left, <64 x i{bits}> %right)"


def _comparison(predicate: str, bits: int) -> str:
    """Left to itself, LLVM would gather some of the wider flags into bytes a lane at a time."""
    width = min(bits, 32)
    lines = [
        f"%flags = icmp {predicate} <64 x i{bits}> %left, %right",
        f"%ones = sext <64 x i1> %flags to <64 x i{width}>",
        "%mask0 = or i64 0, 0",
    ]
    for start in range(0, 64, 128 // width):
        order = _vector(32, range(start, start + 128 // width))
        lines += [f"%of{width}.{start} = shufflevector <64 x i{width}> %ones, <64 x i{width}> poison, {order}"]
    while width > 8:
        lanes, half = 128 // width, width // 2
        piece, narrow = f"<{lanes} x i{width}>", f"@llvm.wasm.narrow.signed.v{2 * lanes}i{half}.v{lanes}i{width}"
        for start in range(0, 64, 2 * lanes):
            both = f"{piece} %of{width}.{start}, {piece} %of{width}.{start + lanes}"
            lines += [f"%of{half}.{start} = call <{2 * lanes} x i{half}> {narrow}({both})"]
        width = half
    quarters = "".join(
        f"""
        %bits{start} = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %of8.{start})
        %wide{start} = zext i32 %bits{start} to i64
        %placed{start} = shl i64 %wide{start}, {start}
        %mask{start + 16} = or i64 %mask{start}, %placed{start}"""
        for start in range(0, 64, 16)
    )
    return f"""
    define linkonce_odr {_heading(predicate, bits)} alwaysinline {{
        {" ".join(lines)} {quarters}
        ret i64 %mask64
    }}"""


def _blend(bits: int) -> str:
    """`select`. Its flags were cast from a word, and the two casts cancel."""
    lanes, whole = 128 // bits, f"<64 x i{bits}>"
    piece, types = f"<{lanes} x i{bits}>", f"v{lanes}i{bits}.v64i{bits}"
    pieces = "".join(
        f"""
        %bits{start} = lshr i64 %mask, {start} {_spread(bits, start)}
        %own{start} = and {_vector(bits, (1 << lane % 8 for lane in range(lanes)))}, %spread{start}
        %set{start} = icmp ne {piece} %own{start}, zeroinitializer
        %ones{start} = sext <{lanes} x i1> %set{start} to {piece}
        %yes{start} = call {piece} @llvm.vector.extract.{types}({whole} %yes, i64 {start})
        %no{start} = call {piece} @llvm.vector.extract.{types}({whole} %no, i64 {start})
        %new{start} = call {piece} @llvm.wasm.bitselect.v{lanes}i{bits}(
            {piece} %yes{start}, {piece} %no{start}, {piece} %ones{start})
        %upto{start + lanes} = call {whole} @llvm.vector.insert.v64i{bits}.v{lanes}i{bits}(
            {whole} %upto{start}, {piece} %new{start}, i64 {start})"""
        for start in range(0, 64, lanes)
    )
    return f"""
    define internal {whole} @blend{bits}(<64 x i1> %flags, {whole} %yes, {whole} %no) alwaysinline {{
        %mask = bitcast <64 x i1> %flags to i64
        %upto0 = freeze {whole} poison {pieces}
        %known = call i1 @llvm.is.constant.i64(i64 %mask)
        %all = icmp eq i64 %mask, -1
        %plain = and i1 %known, %all
        %result = select i1 %plain, {whole} %yes, {whole} %upto64
        ret {whole} %result
    }}"""


def _spread(bits: int, start: int) -> str:
    """Gives each lane of a piece the part of the mask that holds its bit."""
    lanes = 128 // bits
    if bits > 8:
        return f"""
        %low{start} = {f"trunc i64 %bits{start} to i{bits}" if bits < 64 else f"freeze i64 %bits{start}"}
        %word{start} = insertelement <{lanes} x i{bits}> poison, i{bits} %low{start}, i32 0
        %spread{start} = shufflevector <{lanes} x i{bits}> %word{start}, <{lanes} x i{bits}> poison,
            {_vector(32, [0] * lanes)}"""
    return f"""
        %word{start} = insertelement <2 x i64> poison, i64 %bits{start}, i32 0
        %cut{start} = bitcast <2 x i64> %word{start} to <16 x i8>
        %spread{start} = shufflevector <16 x i8> %cut{start}, <16 x i8> poison,
            {_vector(32, (lane // 8 for lane in range(16)))}"""


def _vector(bits: int, values: Iterable[int]) -> str:
    items = [f"i{bits} {value}" for value in values]
    return f"<{len(items)} x i{bits}> <{', '.join(items)}>"
