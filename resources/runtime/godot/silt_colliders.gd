@tool
class_name SiltColliders
extends Node2D
## Keeps a world's collision shapes current. It is a part of [SiltTerrain].
##
## Each static material of each chunk is a [StaticBody2D], whose metadata [code]material[/code] is
## its name. Powder has no shapes.

const _CHUNK := 64
const _WALL := 64  # thick enough that no body crosses it in a frame
const _LEFT := 1
const _RIGHT := 2
const _TOP := 4
const _BOTTOM := 8

var _materials: Array[SiltMaterial] = []
var _layer := 0
var _chunks := {}  # for each place, a Patch for each material's id
var _has_walls := false


class Patch:
	extends StaticBody2D
	var parts: Array = []


func reset(materials: Array[SiltMaterial], layer: int) -> void:
	for child in get_children():
		child.queue_free()
	_materials = materials
	_layer = layer
	_chunks.clear()
	_has_walls = false


func update(world: SiltWorld) -> void:
	if not _has_walls:
		_has_walls = true
		_add_walls(Rect2(0, 0, world.width(), world.height()), world.closed_edges())
	var chunk := world.next_chunk()
	while chunk:
		var place: Vector2i = chunk["place"]
		var parts: Array = chunk["parts"]
		_replace(place, _by_material(parts))
		chunk = world.next_chunk()


## Those of all its bodies.
func rids() -> Array[RID]:
	var all: Array[RID] = []
	for body: StaticBody2D in get_children():
		all.append(body.get_rid())
	return all


func _add_walls(inside: Rect2, closed: int) -> void:
	var outside := inside.grow_individual(
		_WALL if closed & _LEFT else 0,
		_WALL if closed & _TOP else 0,
		_WALL if closed & _RIGHT else 0,
		_WALL if closed & _BOTTOM else 0
	)
	var walls: Array[Rect2] = [
		outside.grow_side(SIDE_RIGHT, inside.position.x - outside.end.x),
		outside.grow_side(SIDE_LEFT, outside.position.x - inside.end.x),
		outside.grow_side(SIDE_BOTTOM, inside.position.y - outside.end.y),
		outside.grow_side(SIDE_TOP, outside.position.y - inside.end.y),
	]
	for wall in walls:
		if wall.has_area():
			var box := RectangleShape2D.new()
			var body := StaticBody2D.new()
			box.size = wall.size
			body.position = wall.get_center()
			_add(body, [box], SiltMaterial.surface_of())


func _by_material(parts: Array) -> Dictionary:
	var groups := {}
	for part: Dictionary in parts:
		var group: Array = groups.get(part["material"], [])
		group.append(part["points"])
		groups[part["material"]] = group
	return groups


# A patch that has not changed stays, so what touches it keeps its contacts.
func _replace(place: Vector2i, groups: Dictionary) -> void:
	var patches: Dictionary = _chunks.get(place, {})
	_chunks[place] = patches
	_wake_bodies(Rect2(place * _CHUNK, Vector2(_CHUNK, _CHUNK)).grow(1), patches)
	for id: int in patches.keys():
		var patch: Patch = patches[id]
		if patch.parts != groups.get(id, []):
			patches.erase(id)
			remove_child(patch)
			patch.queue_free()
	for id: int in groups:
		if not patches.has(id):
			var parts: Array = groups[id]
			patches[id] = _add_patch(_materials[id], parts)


func _add_patch(matter: SiltMaterial, parts: Array) -> Patch:
	var patch := Patch.new()
	patch.parts = parts
	patch.set_meta("material", matter.name)
	_add(patch, SiltShapes.convex(parts), matter.surface)
	return patch


func _add(body: StaticBody2D, shapes: Array[Shape2D], surface: PhysicsMaterial) -> void:
	body.collision_layer = _layer
	body.collision_mask = 0
	body.physics_material_override = surface
	SiltShapes.attach(body, shapes)
	add_child(body)


func _wake_bodies(region: Rect2, patches: Dictionary) -> void:
	var ignored: Array[RID] = []
	for patch: Patch in patches.values():
		ignored.append(patch.get_rid())
	for body in SiltShapes.rigid_bodies_in(self, region, SiltShapes.EVERY_LAYER, ignored):
		body.sleeping = false
