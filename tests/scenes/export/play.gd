# Plays level.tscn, and writes where each body was at every step, the shapes of each piece of terrain, and each area's keys.
extends SceneTree

const STEPS = 360

var _level: Node = load("res://level.tscn").instantiate()
var _paths := {}
var _steps := 0


func _initialize() -> void:
	root.add_child(_level)


func _physics_process(_delta: float) -> bool:
	for body in _level.get_node("Bodies").get_children():
		var at: Vector2 = PhysicsServer2D.body_get_direct_state(body.get_rid()).transform.origin
		_paths.get_or_add(body.get_meta("name"), []).append([at.x, at.y])
	_steps += 1
	if _steps < STEPS:
		return false
	var shapes := _level.get_node("Terrain").get_children().map(
		func(piece): return PhysicsServer2D.body_get_shape_count(piece.get_rid())
	)
	var areas := {}
	for area in _level.find_children("*", "Area2D"):
		areas[area.name] = {groups = area.get_groups()}
		for key in area.get_meta_list():
			areas[area.name][key] = area.get_meta(key)
	var played := {paths = _paths, shapes = shapes, areas = areas}
	FileAccess.open("res://played.json", FileAccess.WRITE).store_string(JSON.stringify(played))
	return true
