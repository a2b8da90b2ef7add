class_name SiltMask
extends RefCounted
## The pixels of a [Sprite2D], for testing it against a [SiltTerrain] or painting with it.
##
## It follows the sprite's place, turn, flips, frame and even scale. Keep it for as long as the
## sprite: it reads each texture back from the graphics card once, which is slow.

## The least alpha that counts, from 0 to 255.
var threshold: int

var _sprite: Sprite2D
var _texture: Texture2D
var _image := Image.new()


func _init(sprite: Sprite2D, least_alpha := 128) -> void:
	_sprite = sprite
	threshold = least_alpha


## The sprite as [SiltWorld]'s methods take one, in the coordinates of [param terrain].
func arguments(terrain: Node2D) -> Array:
	var frame := _frame()
	var pose := terrain.global_transform.affine_inverse() * _sprite.global_transform
	var centre := pose * _sprite.get_rect().get_center()
	var is_mirrored := pose.determinant() < 0
	return [
		frame.get_data(),
		frame.get_width(),
		frame.get_height(),
		centre.x,
		centre.y,
		pose.get_rotation(),
		pose.x.length(),
		_sprite.flip_h,
		_sprite.flip_v != is_mirrored,
		threshold,
	]


func _frame() -> Image:
	if _sprite.texture != _texture:
		_texture = _sprite.texture
		_image = _rgba_of(_texture)
	if _image.is_empty():
		return _image
	var corner := _sprite.region_rect.position if _sprite.region_enabled else Vector2.ZERO
	var size := _sprite.get_rect().size
	return _image.get_region(Rect2(corner + Vector2(_sprite.frame_coords) * size, size))


func _rgba_of(texture: Texture2D) -> Image:
	var image := Image.new()
	var source := texture.get_image() if texture else null
	if source:
		image.copy_from(source)
		image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
	return image
