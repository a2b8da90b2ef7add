@tool
class_name SiltBody
extends RigidBody2D
## A loose piece of terrain, or one of the scene's own bodies. [SiltTerrain] makes and frees them.
##
## Its origin is its centre of mass. A cell's mass is its material's density.

const _ROLLING_RESISTANCE := 0.04  # times a ball's friction, as in Siltworks
const _TOUCH := 0.2  # past the margin of Godot's sweep, so that there is a contact
const _SWEEP_STEPS := 128  # it stops short by up to one of these parts of the way
const _MOST_PASSED := 4  # the moving bodies that it looks behind

## Its name in Siltworks, which is empty for a piece.
var label := ""
## What most of it is made of.
var matter: SiltMaterial
## The box round its shapes, in its own coordinates.
var bounds := Rect2()
## The level's, which acts in place of the project's.
var gravity := Vector2.ZERO:
	set(value):
		if value != gravity:
			constant_force += (value - gravity) * mass
			gravity = value
			sleeping = false

var _description := {}
var _zoom := 1.0
var _radius := 0.0
var _artwork: ImageTexture


## What [method build] needs for a plain ball.
static func describe_ball(made_of: SiltMaterial, at: Vector2, radius: float) -> Dictionary:
	var weight := made_of.density * PI * radius * radius
	return {
		"name": "",
		"material": made_of.id,
		"position": at,
		"radius": radius,
		"mass": weight,
		"moment": weight * radius * radius / 2,
		"angle": 0.0,
		"velocity": Vector2.ZERO,
		"spin": 0.0,
		"parts": [],
		"size": Vector2i.ZERO,
	}


func _init() -> void:
	texture_filter = TEXTURE_FILTER_NEAREST
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	linear_damp_mode = DAMP_MODE_REPLACE
	angular_damp_mode = DAMP_MODE_REPLACE
	gravity_scale = 0


func _draw() -> void:
	if _artwork:
		var centre: Vector2 = _description["centre"]
		draw_texture_rect(_artwork, Rect2(-centre * _zoom, _artwork.get_size() * _zoom), false)
	elif matter:
		draw_circle(Vector2.ZERO, _radius, matter.color)
		draw_line(Vector2.ZERO, Vector2(_radius, 0), matter.color.darkened(0.4), _radius / 4)


## Does what Godot's next step would leave out.
func prepare_step(delta: float) -> void:
	if sleeping or freeze:
		return
	if _radius > 0:
		var torque := _ROLLING_RESISTANCE * matter.friction * _radius * mass * gravity.length()
		angular_velocity = move_toward(angular_velocity, 0, torque / inertia * delta)
	var stride := linear_velocity * delta
	if stride.length() > minf(bounds.size.x, bounds.size.y) / 2:
		_stop_short(stride)


## Gives it the shape and the motion of an event of [SiltWorld]'s, with [param zoom] units a cell.
func build(description: Dictionary, made_of: SiltMaterial, zoom: float) -> void:
	_description = description
	_zoom = zoom
	_radius = description["radius"] * zoom
	_artwork = _texture()
	label = description["name"]
	matter = made_of
	physics_material_override = matter.surface
	mass = description["mass"]
	inertia = description["moment"] * zoom * zoom
	position = description["position"] * zoom
	rotation = description["angle"]
	linear_velocity = description["velocity"] * zoom
	angular_velocity = description["spin"]
	SiltShapes.attach(self, _shapes())
	bounds = SiltShapes.bounds(self)


## What [method build] needs to make it again as it is now.
func describe() -> Dictionary:
	var now := _description.duplicate()
	now["position"] = position / _zoom
	now["angle"] = rotation
	now["velocity"] = linear_velocity / _zoom
	now["spin"] = angular_velocity
	return now


# Puts a fast body against the ground that it could pass through in the next step. Godot's own
# continuous collision slows it instead, which takes the bounce out of the hit.
func _stop_short(stride: Vector2) -> void:
	var sweep := PhysicsTestMotionParameters2D.new()
	var hit := PhysicsTestMotionResult2D.new()
	var passed: Array[RID] = []
	sweep.from = global_transform
	sweep.motion = stride
	while passed.size() < _MOST_PASSED and PhysicsServer2D.body_test_motion(get_rid(), sweep, hit):
		if not hit.get_collider() is RigidBody2D:
			var gap := stride.length() / _SWEEP_STEPS
			global_position += hit.get_travel() - hit.get_collision_normal() * (gap + _TOUCH)
			return
		passed.append(hit.get_collider_rid())
		sweep.exclude_bodies = passed


func _texture() -> ImageTexture:
	var size: Vector2i = _description["size"]
	if size.x == 0 or size.y == 0:
		return null
	var rgba: PackedByteArray = _description["rgba"]
	var image := Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, rgba)
	return ImageTexture.create_from_image(image)


func _shapes() -> Array[Shape2D]:
	if _radius > 0:
		var circle := CircleShape2D.new()
		circle.radius = _radius
		return [circle]
	var polygons := []
	for part: Dictionary in _description["parts"]:
		polygons.append(part["points"])
	return SiltShapes.convex(polygons, _zoom)
