@tool
class_name SiltTerrain
extends Node2D
## Shows and steps a Siltworks level, with its collision shapes and its loose bodies.
##
## Points and lengths are in cells, which are this node's own coordinates: see
## [method Node2D.to_local]. It may be moved, and scaled evenly, before its level starts.
## [br][br]
## An edit changes the cells at once. Shapes, bodies and signals follow in the next physics frame,
## so it is safe to edit from a collision's signal. Edits that name a material give
## [code]false[/code] if the level lacks it.

## Terrain was cut loose, and is now a body.
signal piece_loosened(body: SiltBody)
## One of the scene's own rigid bodies has appeared.
signal body_spawned(body: SiltBody)
## A charge has gone off.
signal blasted(at: Vector2, radius: float)
## One of the scene's triggers has fired.
signal trigger_fired(trigger: String)

enum Contact {
	CLEAR,
	BOXES,  ## There is a solid cell in the sprite's upright box, but under none of its pixels.
	PIXELS,  ## The sprite covers a solid cell.
}
enum Event { PIECE, BODY, BLAST, TRIGGER }

const TICKS_PER_SECOND := 60
const _ROUNDING := 1e-6

## Setting it starts it.
@export var level: SiltLevel:
	set(value):
		level = value
		if is_node_ready():
			restart()
## If off, the cells move only on [method step]. Bodies still do.
@export var running := true
## Paints the sky as Siltworks does. If off, air is clear.
@export var sky := false:
	set(value):
		sky = value
		_picture.invalidate()
## Repaints only what its own viewport shows. Turn it off for a minimap or a split screen.
@export var culls := true
## The speed that a blast gives to the lightest bodies at its centre, in cells a second.
@export_range(0, 3000) var blast_wind := 600.0
## Of the terrain, the walls and the bodies, from when the level starts.
@export_flags_2d_physics var collision_layer := 1
## What the bodies collide with, and what blasts push, from when the level starts.
@export_flags_2d_physics var collision_mask := 1

## The simulation, with a method for each function of [code]siltworks.h[/code].
var world := SiltWorld.new()
## Why the last level was refused or has stopped, or else empty.
var error := ""
## In cells.
var size: Vector2i:
	get:
		return Vector2i(world.width(), world.height())
var tick: int:
	get:
		return world.tick()
## Each has a [code]name[/code], a [code]type[/code], a [code]position[/code], a [code]size[/code]
## (zero for a point) and a dictionary of [code]properties[/code].
var markers: Array[Dictionary] = []
## Loose pieces, the scene's own bodies and those of [method add_ball], from the oldest.
var bodies: Array[SiltBody]:
	get:
		return _bodies.all()

var _picture := SiltPicture.new()
var _colliders := SiltColliders.new()
var _bodies := SiltBodies.new()
var _blasts: Array[SiltBlast] = []
var _materials: Array[SiltMaterial] = []
var _ticks_due := 0.0


func _init() -> void:
	for part: Node2D in [_picture, _colliders, _bodies]:
		add_child(part, false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	restart()


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		_picture.update(world, sky, culls and not Engine.is_editor_hint())


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		_take_events()
		return
	if running:
		_ticks_due += delta * TICKS_PER_SECOND
		var ticks := floori(_ticks_due + _ROUNDING)
		_ticks_due -= ticks
		step(ticks)
	_take_events()
	_colliders.update(world)
	_bodies.update(world, delta)
	while _blasts and _blasts[0].last_tick < tick:
		_blasts.pop_front()


func _get_configuration_warnings() -> PackedStringArray:
	if not level:
		return ["Set a level that Siltworks has exported."]
	return [error] if error else []


## Runs so many ticks now.
func step(ticks := 1) -> void:
	world.step(ticks)
	if not error and world.failure():
		_fail(world.failure())


## Starts [member level] again.
func restart() -> void:
	if level:
		restore(level)
	else:
		_start(SiltWorld.new())


## The level as it is now, or [code]null[/code] if there is none. Its cells run on exactly as
## these will. [ResourceSaver] can write it to a file.
func save() -> SiltLevel:
	var saved := SiltLevel.new()
	saved.title = level.title if level else ""
	saved.bytes = world.save()
	saved.bodies = _bodies.describe()
	return null if saved.bytes.is_empty() else saved


## Goes on from a saved level. If that is refused, nothing changes but [member error].
func restore(saved: SiltLevel) -> bool:
	var loaded := SiltWorld.new()
	if not loaded.load(saved.bytes if saved else PackedByteArray()):
		_fail(loaded.error())
		return false
	_start(loaded)
	for description in saved.bodies:
		_bodies.spawn(description)
	return true


## A digest of the simulation, without its bodies. It is the same on every platform for the same
## level and edits, so lockstep games can compare it.
func checksum() -> int:
	return world.checksum()


## Empties a circle, whatever it holds.
func carve(at: Vector2, radius: float) -> void:
	world.paint_circle("air", "all", at.x, at.y, radius)


## Fills the cells of a circle that hold [param over], which may be [code]"all"[/code].
func deposit(matter: String, at: Vector2, radius: float, over := "air") -> bool:
	return world.paint_circle(matter, over, at.x, at.y, radius)


## Fills the cells of a rectangle that hold [param over]. Painting [code]"air"[/code] carves.
func paint_rect(matter: String, rect: Rect2, over := "all") -> bool:
	return world.paint_rect(
		matter, over, rect.position.x, rect.position.y, rect.size.x, rect.size.y
	)


## As [method paint_rect], for a polygon whose points lie on cell corners.
func paint_polygon(matter: String, points: PackedVector2Array, over := "all") -> bool:
	return world.paint_polygon(matter, over, points)


## As [method paint_rect], for a round brush that is dragged through the points.
func paint_stroke(matter: String, points: PackedVector2Array, radius: float, over := "all") -> bool:
	return world.paint_stroke(matter, over, points, radius)


## As [method paint_rect], for the cells that a sprite covers.
func paint_sprite(matter: String, mask: SiltMask, over := "all") -> bool:
	return world.callv("paint_sprite", [matter, over] + mask.arguments(self))


## Sets off a charge in the next tick. [param radius] is that of its crater in stone.
func blast(at: Vector2, radius: float) -> void:
	world.blast(at.x, at.y, radius)


## Runs the emitters and drains of a name for so many ticks: 0 stops them, and -1 is for good.
## [code]false[/code] if there are none.
func switch(emitter: String, ticks := -1) -> bool:
	return world.switch(emitter, ticks)


## Adds a ball of a material, or gives [code]null[/code] if the level lacks it.
func add_ball(matter: String, at: Vector2, radius: float) -> SiltBody:
	if not (at.is_finite() and is_finite(radius) and radius > 0):
		return null
	for each in _materials:
		if each.name == matter:
			return _bodies.spawn(SiltBody.describe_ball(each, at, radius))
	return null


## The material's name, which is empty outside the world.
func material_at(at: Vector2) -> String:
	return world.material_at(at.x, at.y)


## Static matter and powder are solid. Bodies, and all that is outside the world, are not.
func is_solid(at: Vector2) -> bool:
	return world.is_solid(at.x, at.y)


## The row of the first solid cell in a column, from [param y] down, or -1.
func surface(x: float, y := 0.0) -> int:
	return world.surface(x, y)


## Where a line first meets a solid cell: its [code]position[/code], [code]normal[/code],
## [code]distance[/code], [code]cell[/code] and [code]material[/code]. Empty if it meets none.
func raycast(from: Vector2, to: Vector2) -> Dictionary:
	var hit := world.raycast(from.x, from.y, to.x, to.y)
	if hit:
		hit["material"] = _materials[hit["material"]].name
	return hit


## Tests a sprite against the solid cells, pixel for pixel.
func overlap(mask: SiltMask) -> Contact:
	return world.callv("overlap", mask.arguments(self))


## How much of a material, or of [code]"all"[/code] but air, lies in a rectangle, in full cells.
## -1 if the level lacks it.
func volume(matter: String, rect: Rect2) -> float:
	return world.volume(matter, rect.position.x, rect.position.y, rect.size.x, rect.size.y)


func _start(loaded: SiltWorld) -> void:
	world = loaded
	error = ""
	_ticks_due = 0.0
	_materials = SiltMaterial.all_of(world)
	markers.assign(world.markers())
	for marker in markers:
		var text: String = marker["properties"]
		marker["properties"] = JSON.parse_string(text)
	_picture.invalidate()
	_colliders.reset(_materials, collision_layer)
	_bodies.reset(_materials, collision_layer, collision_mask)
	_blasts.clear()
	update_configuration_warnings()


func _fail(reason: String) -> void:
	error = reason
	push_error("Siltworks: " + reason)
	update_configuration_warnings()


# A handler may restart the level, so `world` is read afresh for each event.
func _take_events() -> void:
	var event := world.next_event()
	while event:
		match event["type"]:
			Event.PIECE:
				_loosen(event)
			Event.BODY:
				body_spawned.emit(_bodies.spawn(event))
			Event.BLAST:
				_go_off(event)
			Event.TRIGGER:
				trigger_fired.emit(event["name"])
		event = world.next_event()


func _loosen(event: Dictionary) -> void:
	var piece := _bodies.spawn(event)
	for each in _blasts:
		if event["tick"] <= each.last_tick:
			each.push(piece, global_transform)
	piece_loosened.emit(piece)


func _go_off(event: Dictionary) -> void:
	var charge := SiltBlast.new(event, blast_wind)
	_blasts.append(charge)
	for body in SiltShapes.rigid_bodies_in(
		self, charge.region(), collision_mask, _colliders.rids()
	):
		charge.push(body, global_transform)
	blasted.emit(event["position"], event["radius"])
