@tool
class_name SiltShapes
extends RefCounted
## Makes and finds collision shapes, for the parts of [SiltTerrain].

const EVERY_LAYER := 0xFFFFFFFF
const _MOST_FOUND := 2048  # Godot looks at no more shapes in one query


## A shape for each [PackedVector2Array].
static func convex(polygons: Array, zoom := 1.0) -> Array[Shape2D]:
	var shapes: Array[Shape2D] = []
	var scaling := Transform2D.IDENTITY.scaled(Vector2(zoom, zoom))
	for points: PackedVector2Array in polygons:
		var shape := ConvexPolygonShape2D.new()
		shape.points = scaling * points
		shapes.append(shape)
	return shapes


## Needs no node for each shape, which would be several times slower.
static func attach(body: CollisionObject2D, shapes: Array[Shape2D]) -> void:
	var owner_id := body.create_shape_owner(body)
	for shape in shapes:
		body.shape_owner_add_shape(owner_id, shape)


## The box round a body's shapes, in its own coordinates.
static func bounds(body: CollisionObject2D) -> Rect2:
	var box := Rect2()
	for owner_id in body.get_shape_owners():
		var place := body.shape_owner_get_transform(owner_id)
		for nth in body.shape_owner_get_shape_count(owner_id):
			box = box.merge(place * body.shape_owner_get_shape(owner_id, nth).get_rect())
	return box


## Those that touch a region, which is in the coordinates of [param frame].
static func rigid_bodies_in(
	frame: Node2D, region: Rect2, mask: int, ignored: Array[RID] = []
) -> Array[RigidBody2D]:
	var query := PhysicsShapeQueryParameters2D.new()
	var box := RectangleShape2D.new()
	box.size = region.size
	query.shape = box
	query.transform = frame.global_transform.translated_local(region.get_center())
	query.collision_mask = mask
	query.exclude = ignored
	var found := {}
	for hit in frame.get_world_2d().direct_space_state.intersect_shape(query, _MOST_FOUND):
		if hit["collider"] is RigidBody2D:
			found[hit["collider"]] = true
	var bodies: Array[RigidBody2D] = []
	bodies.assign(found.keys())
	return bodies
