"""Finds every built-in kernel, so that they can be compiled before they are needed."""

import pkgutil
from contextlib import suppress
from importlib import import_module

import scenes
import sim
from sim.jit.disk_cache import BUILT_IN, Order
from sim.jit.native import Kernel
from sim.jit.signatures import Misfit


def every() -> dict[str, Kernel]:
    """By full name."""
    for package in (sim, scenes):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.startswith("scenes.rulefiles."):
                import_module(module.name)
    return dict(sorted(BUILT_IN.items()))


def missing() -> list[Order]:
    """Those that are neither prebuilt nor in the cache."""
    orders = []
    for kernel in every().values():
        with suppress(Misfit):
            if kernel.stored() is None:
                orders.append(kernel.order)
    return orders
