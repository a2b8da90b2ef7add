"""Draws the canvas with OpenGL: a texture for each tile, of which only changed rows in view are uploaded."""

from time import perf_counter
from typing import Any

from PySide6.QtGui import QOffscreenSurface, QOpenGLContext, QPainter, QSurfaceFormat
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget

import resources
from app.ui import theme
from app.viewport.surface import SurfaceContent
from editor.view.camera import NUDGE
from editor.view.canvas import Tile

_VERSION = (3, 3)
_RENDERER_NAME = 0x1F01
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_SPARE_TEXTURES = 128


def _format() -> QSurfaceFormat:
    wanted = QSurfaceFormat()
    wanted.setVersion(*_VERSION)
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setStencilBufferSize(8)
    return wanted


def set_default_format() -> None:
    """Call it before the application exists, or on macOS the view's context cannot share with the window's."""
    QSurfaceFormat.setDefaultFormat(_format())


def probe() -> str | None:
    """The name of the driver, if it has OpenGL 3.3. Without one, a `QOpenGLWidget` blackens its window for good."""
    context, surface = QOpenGLContext(), QOffscreenSurface()
    context.setFormat(_format())
    surface.setFormat(_format())
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        return None
    found = context.format()
    usable = not context.isOpenGLES() and (found.majorVersion(), found.minorVersion()) >= _VERSION
    name = str(context.functions().glGetString(_RENDERER_NAME))
    context.doneCurrent()
    return name if usable else None


def is_software(driver: str) -> bool:
    return any(name in driver.casefold() for name in _SOFTWARE)


class GlSurface(QOpenGLWidget):
    name = "OpenGL"

    def __init__(self, parent: QWidget, content: SurfaceContent) -> None:
        super().__init__(parent)
        self.setFormat(_format())
        self._content = content
        self._textures: dict[Tile, int] = {}
        self._gl: Any = None

    def initializeGL(self) -> None:
        from OpenGL import GL  # slow to import, and it needs a driver
        from OpenGL.GL.shaders import compileProgram, compileShader

        self._gl, self._textures = GL, {}
        self._array = GL.glGenVertexArrays(1)
        GL.glBindVertexArray(self._array)
        stages = {"view.vert": GL.GL_VERTEX_SHADER, "view.frag": GL.GL_FRAGMENT_SHADER}
        self._program = compileProgram(*(compileShader(resources.read(name), stage) for name, stage in stages.items()))
        self._corner, self._extent = (GL.glGetUniformLocation(self._program, name) for name in ("corner", "extent"))

    def paintGL(self) -> None:
        start = perf_counter()
        with QPainter(self) as painter:
            painter.beginNativePainting()
            self._draw_tiles()
            painter.endNativePainting()
            self._content.decorate(painter)
        self._gl.glFinish()  # or the profiler would time only the queueing of the work
        self._content.record_draw_time(perf_counter() - start)

    def _draw_tiles(self) -> None:
        gl = self._gl
        tiles = self._content.tiles()
        well = theme.color("well")
        gl.glClearColor(well.redF(), well.greenF(), well.blueF(), 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glUseProgram(self._program)
        gl.glBindVertexArray(self._array)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for pane, tile in tiles:
            camera = pane.camera
            self._bind(tile)
            for which in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
                gl.glTexParameteri(gl.GL_TEXTURE_2D, which, gl.GL_LINEAR if camera.zoom < 1 else gl.GL_NEAREST)
            x, y = camera.pixel_at(tile.region.x, tile.region.y)
            pixels = pane.pixels_of(tile.region)
            gl.glScissor(pixels.x, camera.view[1] - pixels.bottom, pixels.width, pixels.height)
            gl.glUniform2f(self._corner, x - NUDGE, y - NUDGE)
            gl.glUniform2f(self._extent, tile.region.width * camera.zoom, tile.region.height * camera.zoom)
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBindVertexArray(0)
        if len(self._textures) > len(tiles) + _SPARE_TEXTURES:
            gl.glDeleteTextures(
                [self._textures.pop(tile) for tile in self._textures.keys() - {tile for _, tile in tiles}]
            )

    def _bind(self, tile: Tile) -> None:
        gl, (height, width, _) = self._gl, tile.rgba.shape
        target, layout = gl.GL_TEXTURE_2D, (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        if tile in self._textures:
            gl.glBindTexture(target, self._textures[tile])
            if rows := tile.stale_rows:
                gl.glTexSubImage2D(
                    target, 0, 0, rows.start, width, len(rows), *layout, tile.rgba[rows.start : rows.stop]
                )
        else:
            self._textures[tile] = int(gl.glGenTextures(1))
            gl.glBindTexture(target, self._textures[tile])
            gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
            gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)
            gl.glTexImage2D(target, 0, gl.GL_RGBA8, width, height, 0, *layout, tile.rgba)
        tile.stale_rows = range(0)
