extends Node2D
## A level to play with. Each export writes this file again, so copy it before you change it.

const BLAST_RADIUS := 12.0
const BALL_RADIUS := 4.0
const BRUSH_RADIUS := 3.0
const PLAIN_WIDTH := 400.0  # in a wider level, the tools grow to match
const POURED := {KEY_1: "water", KEY_2: "sand", KEY_3: "oil", KEY_4: "fire"}
const HELP := "Click: blast    Right button: pour %s (1-4)    B: ball    Space: pause    R: restart"

var _poured := "water"

@onready var _terrain: SiltTerrain = $Terrain
@onready var _camera: Camera2D = $Camera
@onready var _help: Label = $Overlay/Help


func _ready() -> void:
	get_window().title = _terrain.level.title
	get_viewport().size_changed.connect(_fit_camera)
	_show_help()
	_fit_camera()


func _physics_process(_delta: float) -> void:
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
		_terrain.deposit(_poured, _terrain.get_local_mouse_position(), _sized(BRUSH_RADIUS))


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var click := _terrain.make_input_local(event) as InputEventMouseButton
	var key := event as InputEventKey
	if click and click.button_index == MOUSE_BUTTON_LEFT:
		_terrain.blast(click.position, _sized(BLAST_RADIUS))
	elif key:
		_press(key.physical_keycode if key.physical_keycode in POURED else key.keycode)


func _press(key: Key) -> void:
	match key:
		KEY_B:
			_terrain.add_ball("rubber", _terrain.get_local_mouse_position(), _sized(BALL_RADIUS))
		KEY_SPACE:
			get_tree().paused = not get_tree().paused
		KEY_R:
			get_tree().paused = false
			_terrain.restart()
	_poured = POURED.get(key, _poured)
	_show_help()


func _sized(radius: float) -> float:
	return radius * maxf(1, sqrt(_terrain.size.x / PLAIN_WIDTH))


func _show_help() -> void:
	_help.text = _terrain.error if _terrain.error else HELP % _poured


# The level fills what the line of help leaves of the window.
func _fit_camera() -> void:
	var size := Vector2(_terrain.size)
	var room := get_viewport_rect().size - Vector2(0, _help.size.y)
	if size.x > 0 and room.x > 0 and room.y > 0:
		var zoom := minf(room.x / size.x, room.y / size.y)
		_camera.zoom = Vector2(zoom, zoom)
		_camera.position = size / 2 - Vector2(0, _help.size.y / 2 / zoom)
