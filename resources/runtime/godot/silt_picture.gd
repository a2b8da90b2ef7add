@tool
class_name SiltPicture
extends Node2D
## Draws a world's cells. It is a part of [SiltTerrain].

# Godot uploads a texture whole, so the picture is cut into tiles of this side.
const _TILE := 256
# Cells beyond the view, since the camera may move later in the frame.
const _AHEAD := 32

var _tiles := {}  # an ImageTexture for each Rect2i
var _is_stale := true


func _init() -> void:
	texture_filter = TEXTURE_FILTER_NEAREST


func _draw() -> void:
	for tile: Rect2i in _tiles:
		var texture: ImageTexture = _tiles[tile]
		draw_texture(texture, tile.position)


## Makes the next update start from nothing.
func invalidate() -> void:
	_is_stale = true


func update(world: SiltWorld, sky: bool, only_the_view: bool) -> void:
	var whole := Rect2i(0, 0, world.width(), world.height())
	var view := _view() if only_the_view and not _is_stale else Rect2(whole)
	world.view(view.position.x, view.position.y, view.size.x, view.size.y)
	var dirty := world.draw(sky)
	if _is_stale:
		_is_stale = false
		_tiles.clear()
		dirty = [whole]
		queue_redraw()
	for corner: Vector2i in _corners_of_tiles(dirty):
		_upload(world, Rect2i(corner, Vector2i(_TILE, _TILE)).intersection(whole))


func _view() -> Rect2:
	var to_cells := get_global_transform_with_canvas().affine_inverse()
	return (to_cells * get_viewport_rect()).grow(_AHEAD)


func _corners_of_tiles(rects: Array) -> Array:
	var corners := {}
	for rect: Rect2i in rects:
		for y in range(rect.position.y - rect.position.y % _TILE, rect.end.y, _TILE):
			for x in range(rect.position.x - rect.position.x % _TILE, rect.end.x, _TILE):
				corners[Vector2i(x, y)] = true
	return corners.keys()


func _upload(world: SiltWorld, tile: Rect2i) -> void:
	var rgba := world.pixels(tile.position.x, tile.position.y, tile.size.x, tile.size.y)
	if rgba.is_empty():
		return
	var image := Image.create_from_data(tile.size.x, tile.size.y, false, Image.FORMAT_RGBA8, rgba)
	var texture: ImageTexture = _tiles.get(tile)
	if texture:
		texture.update(image)
	else:
		_tiles[tile] = ImageTexture.create_from_image(image)
