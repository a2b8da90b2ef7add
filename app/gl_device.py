"""The graphics card as a `Device`: an OpenGL context of its own, which needs neither Qt nor a display."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, cast

import numpy as np

import resources
from sim.engine.card.device import DeviceError, Upload
from sim.engine.card.texels import SIGNED_CONSTANTS, UNSIGNED_CONSTANTS
from sim.jit.arrays import Array3D

if TYPE_CHECKING:
    from moderngl import Context, Framebuffer, Texture, VertexArray

_QUEUED_TICKS = 32  # or progress would run far ahead of the card, and a long run could not be stopped
_CELLS, _MATERIALS, _CHANGES = range(3)  # texture units


class GlDevice:
    """Its context stays current on the thread that makes it, so a thread has one at a time."""

    def __init__(self) -> None:
        """Raises `DeviceError` if there is no OpenGL 3.3."""
        self.context = _open_context()
        self.name: str = self.context.info["GL_RENDERER"]
        try:
            with _checked(self.context, "the shaders do not compile"):
                self.tick_pass, self.marks_pass = self._pass("blocks_tick.frag"), self._pass("blocks_marks.frag")
        except DeviceError:
            self.close()
            raise
        self.tick_pass.program["changes"] = _CHANGES
        self.spare_target = self.context.simple_framebuffer((1, 1))

    def load(self, upload: Upload) -> "GlWorld":
        return GlWorld(self, upload)

    def close(self) -> None:
        self.context.__exit__(None, None, None)  # or it stays current, and shuts Qt's contexts out of this thread
        self.context.release()

    def _pass(self, name: str) -> "VertexArray":
        lines = [
            "#version 330 core",
            *(f"const int {constant} = {value};" for constant, value in SIGNED_CONSTANTS.items()),
            *(f"const uint {constant} = {value}u;" for constant, value in UNSIGNED_CONSTANTS.items()),
            *(resources.read(part).decode() for part in ("blocks.glsl", name)),
        ]
        program = self.context.program(resources.read("blocks.vert").decode(), "\n".join(lines))
        program["cells"], program["materials"] = _CELLS, _MATERIALS
        return self.context.vertex_array(program, [])


class GlWorld:
    """A tick reads one target and draws the other, so the tick before is still there for `read` to run again."""

    def __init__(self, device: GlDevice, upload: Upload) -> None:
        self._device, self._context = device, device.context
        self._shape = upload.texels.shape
        self._uniforms: dict[str, Any] = {"size": upload.size, "closed": upload.closed}
        size = self._shape[1], self._shape[0]
        if max(size) > (most := self._context.info["GL_MAX_TEXTURE_SIZE"]):
            raise DeviceError(f"the graphics card takes at most {2 * most - 3:,} cells each way")
        with ExitStack() as self._owned:
            with _checked(self._context, "the graphics card has no room for the world"):
                self._materials = self._texture((len(upload.materials), 1), 4, "u1", upload.materials)
                self._old, self._new = (
                    self._target(self._texture(size, 4, "u4", cells), self._texture(size, 1, "u4", changes))
                    for cells, changes in ((None, None), (upload.texels, np.zeros(size, np.uint32)))
                )
                self._marked = self._target(self._texture(size, 4, "u4"))
            self._owned = self._owned.pop_all()

    def step(self, tick: int, dice: Sequence[int]) -> None:
        halves = [(each & 0xFFFFFFFF, each >> 32 & 0xFFFFFFFF) for each in dice]
        self._uniforms |= {"offset": tick & 1, "dice": halves}
        self._old, self._new = self._new, self._old
        self._device.tick_pass.program["ending"] = tick + 1
        self._draw(self._device.tick_pass, self._new)
        if tick % _QUEUED_TICKS == 0:
            self._context.finish()

    def read(self) -> Array3D[np.uint32]:
        self._draw(self._device.marks_pass, self._marked)
        return self._fetch(self._marked.color_attachments[0], self._shape)

    def last_change(self) -> int:
        return int(self._fetch(self._new.color_attachments[1], self._shape[:2]).max())

    def release(self) -> None:
        self._device.spare_target.use()  # or moderngl would later bind a target that is gone
        self._owned.close()

    def _draw(self, shader: "VertexArray", target: "Framebuffer") -> None:
        for name, value in self._uniforms.items():
            shader.program[name] = value
        cells, changes = cast("tuple[Texture, Texture]", self._old.color_attachments)
        for unit, texture in ((_CELLS, cells), (_MATERIALS, self._materials), (_CHANGES, changes)):
            texture.use(unit)
        target.use()
        shader.render(vertices=3)

    def _fetch(self, texture: Any, shape: tuple[int, ...]) -> Any:
        values = np.empty(shape, np.uint32)
        with _checked(self._context, "the graphics card has failed"):
            texture.read_into(values)
        return values

    def _texture(self, size: tuple[int, int], channels: int, kind: str, data: Any = None) -> "Texture":
        texture = self._context.texture(size, channels, data, dtype=kind)
        self._owned.callback(texture.release)
        return texture

    def _target(self, *textures: "Texture") -> "Framebuffer":
        target = self._context.framebuffer(textures)
        self._owned.callback(target.release)
        return target


def _open_context() -> "Context":
    try:
        import moderngl  # here, so that only those who ask for the card wait for it
    except ImportError:
        raise DeviceError("the Python package moderngl is not installed") from None
    backends: list[dict[str, Any]] = [{}]  # the system's own
    if sys.platform.startswith("linux"):
        backends = [{"backend": "egl"}, *(backends if os.environ.get("DISPLAY") else ())]
    for backend in backends:
        try:
            return moderngl.create_context(330, standalone=True, **backend)
        except Exception as error:  # it raises no narrower class
            cause = error
    raise DeviceError(f"OpenGL 3.3 is not available ({cause})")


@contextmanager
def _checked(context: "Context", failure: str) -> Iterator[None]:
    from moderngl import Error

    try:
        yield
    except Error as error:
        raise DeviceError(f"{failure} ({' '.join(str(error).split())})") from None
    if (code := context.error) != "GL_NO_ERROR":
        raise DeviceError(f"{failure} ({code})")
