"""A shorter road through Numba's compiler, for functions that only ever run as part of a kernel.

Numba optimises every function and turns it into machine code, and then does so again inside each caller. Here that
waits for the kernel. It leans on Numba's internals, so if they are not as expected, the usual compiler is used.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NopythonTypeInference

_OVERRIDDEN = ("_optimize_final_module", "_finalize_final_module", "_get_module_for_linking")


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


HELPER_COMPILER = _LinkingCompiler if all(hasattr(JITCodeLibrary, name) for name in _OVERRIDDEN) else Compiler
