@tool
class_name SiltBodies
extends Node2D
## Holds the rigid bodies of a [SiltTerrain], and frees those that leave its world.
##
## Godot cannot scale a rigid body. So this node undoes the terrain's scale, and each body is built
## at the size that it is shown at.

var _materials: Array[SiltMaterial] = []
var _layer := 0
var _mask := 0
var _zoom := 1.0


func reset(materials: Array[SiltMaterial], layer: int, mask: int) -> void:
	for body in all():
		body.queue_free()
	_materials = materials
	_layer = layer
	_mask = mask
	scale = Vector2.ONE
	_zoom = global_scale.x
	scale = Vector2.ONE / _zoom


func all() -> Array[SiltBody]:
	var bodies: Array[SiltBody] = []
	for child in get_children():
		if child is SiltBody and not child.is_queued_for_deletion():
			bodies.append(child)
	return bodies


func describe() -> Array[Dictionary]:
	var descriptions: Array[Dictionary] = []
	for body in all():
		descriptions.append(body.describe())
	return descriptions


func spawn(description: Dictionary) -> SiltBody:
	var body := SiltBody.new()
	body.build(description, _materials[description["material"]], _zoom)
	body.collision_layer = _layer
	body.collision_mask = _mask
	add_child(body)
	return body


func update(world: SiltWorld, delta: float) -> void:
	var inside := Rect2(Vector2.ZERO, Vector2(world.width(), world.height()) * _zoom)
	var gravity := Vector2(0, world.gravity() * _zoom)
	for body in all():
		body.gravity = gravity
		if inside.intersects(body.transform * body.bounds):
			body.prepare_step(delta)
		else:
			body.queue_free()
