"""A shorter road through Numba's compiler, for functions that only ever run as part of a kernel.

Numba optimises every function and turns it into machine code, and then does so again inside each caller. Here that
waits for the kernel.
"""

from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.typed_passes import NopythonTypeInference

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def linked_only(function: Any, **options: bool) -> Any:
    compiled = numba.njit(pipeline_class=_LinkingCompiler, no_cpython_wrapper=True, **OPTIONS, **options)(function)
    # Numba would compile a function again for every constant that it is called with. LLVM folds those anyway.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, named: resolve(tuple(map(numba.types.unliteral, args)), named)
    return compiled


def leave_all_unoptimised() -> None:
    """For a process that only cross-compiles: any of LLVM's passes would fit the IR to this machine.

    Afterwards Numba can run nothing in it.
    """
    cpu_target.target_context.refresh()
    rtsys.initialize(cpu_target.target_context)
    JITCPUCodegen._library_class = _LinkedOnly
    _LinkedOnly._optimize_functions = _only_lay_out


def _only_lay_out(library: Any, module: Any) -> None:
    module.data_layout = library.codegen._data_layout


class _LinkedOnly(JITCodeLibrary):
    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        """The engine gets only the variables that Numba writes to after compiling."""
        self._finalized = True
        self._get_module_for_linking()
        names = (each.name for each in self._final_module.global_variables if "NumbaEnv" in each.name)
        self._final_module = llvm.parse_assembly("\n".join(f'@"{name}" = common global i64 0' for name in names))
        super()._finalize_final_module()


@register_pass(mutates_CFG=True, analysis_only=False)
class _TypesWithViews(NopythonTypeInference):
    """Without reference counting, Numba refuses to return an array. Here every array is a view that its host owns."""

    _name = "types_with_views"

    def run_pass(self, state: Any) -> bool:
        context = state.targetctx
        state.targetctx = context.subtarget(enable_nrt=True)
        try:
            return super().run_pass(state)
        finally:
            state.targetctx = context


class _LinkingCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, library or _LinkedOnly(target.codegen(), "helper"), *rest)

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_TypesWithViews if each is NopythonTypeInference else each, why) for each, why in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
