@tool
class_name SiltBlast
extends RefCounted
## Pushes rigid bodies away from a charge, with the wind that it has in Siltworks.

const _REACH := 5.0  # in radii
const _SLUG := 0.25  # the mass of gas that strikes a cell of width, for each cell of radius
const _LEAST_TICKS := 6

## The last at which a piece that comes loose is its work: a crater takes some ticks to open.
var last_tick: int

var _at: Vector2
var _radius: float
var _wind: float


func _init(event: Dictionary, wind: float) -> void:
	_at = event["position"]
	_radius = event["radius"]
	_wind = wind
	last_tick = event["tick"] + _LEAST_TICKS + ceili(_radius)


## The box that it can push bodies in, in cells.
func region() -> Rect2:
	return Rect2(_at, Vector2.ZERO).grow(_REACH * _radius)


## [param cells] takes cells to global coordinates.
func push(body: RigidBody2D, cells: Transform2D) -> void:
	var zoom := cells.get_scale().x
	var centre := cells * _at
	var box := SiltShapes.bounds(body)
	var nearest := body.to_global(body.to_local(centre).clamp(box.position, box.end))
	var left := 1 - centre.distance_to(nearest) / (_REACH * _radius * zoom)
	if left <= 0 or body.freeze or _wind <= 0:
		return
	var slug := _SLUG * _radius * sqrt(box.get_area()) / zoom
	var speed := _wind * zoom * left * left * slug / (slug + body.mass)
	var change := centre.direction_to(body.global_position) * speed
	# An impulse would be wrong on a new body, whose mass Godot takes up only in its next step.
	body.linear_velocity += change
	if body.inertia > 0 and not body.lock_rotation:
		var arm := (nearest - body.global_position) / 2
		body.angular_velocity += arm.cross(change) * body.mass / body.inertia
	body.sleeping = false
