extends SceneTree
## Starts a project's main scene, runs the `play` of the script that extends this one, and prints
## what that has added to `seen`.

var terrain: SiltTerrain
var seen := {}


func _initialize() -> void:
	var path: String = ProjectSettings.get_setting("application/run/main_scene")
	var scene: PackedScene = load(path)
	var demo := scene.instantiate()
	terrain = demo.get_node("Terrain")
	root.add_child(demo)
	await physics_frame
	await call("play")
	print("seen: ", JSON.stringify(seen))
	quit()


func frames(count: int) -> void:
	for frame in count:
		await physics_frame


## Adds a ball that belongs to the game, and not to the terrain.
func own_ball(at: Vector2) -> RigidBody2D:
	var ball := RigidBody2D.new()
	var shape := CollisionShape2D.new()
	var circle := CircleShape2D.new()
	circle.radius = 3
	shape.shape = circle
	ball.position = at
	ball.gravity_scale = 0.3
	ball.add_child(shape)
	root.add_child(ball)
	return ball


## Moves the pointer over a cell, and clicks there if a button is given.
func point(at: Vector2, button := MOUSE_BUTTON_NONE) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = terrain.get_global_transform_with_canvas() * at
	root.push_input(motion)
	if button:
		var click := InputEventMouseButton.new()
		click.position = motion.position
		click.button_index = button
		click.pressed = true
		root.push_input(click)


func press(code: Key) -> void:
	var key := InputEventKey.new()
	key.keycode = code
	key.pressed = true
	root.push_input(key)
