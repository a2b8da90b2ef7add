# Gives the joints under this node what Godot's own lack: ropes, limits, and motors with a greatest force.
#
# It reads each child's metadata at every step, so a game drives a motor with
#     joint.get_meta("motor").speed = 2.0
# and cuts a joint by freeing it.
extends Node2D

const PASSES = 4
const MENDING = 0.2  # of any overshoot, in a step

var _anchors := {}  # for each joint: its point on the other body, its point on its own, and the angle between them


func _ready() -> void:
	for joint in get_children():
		if joint.has_meta("kind"):
			var pair := _bodies(joint)
			var at := _point(joint.get_meta("at"))
			var end := _point(joint.get_meta("end", joint.get_meta("at")))
			var angle: float = pair[1].global_rotation - pair[0].global_rotation
			_anchors[joint] = [pair[0].to_local(end), pair[1].to_local(at), angle]
			if joint.get_meta("kind") == "slider" and not joint.has_meta("to"):
				$"../Terrain".get_children().map(pair[1].add_collision_exception_with)


func _physics_process(delta: float) -> void:
	for joint in _anchors.keys():
		if not is_instance_valid(joint) or null in _bodies(joint):
			_anchors.erase(joint)
	for _pass in PASSES:
		for joint in _anchors:
			match joint.get_meta("kind"):
				"hinge": _turn(joint, delta)
				"slider": _slide(joint, delta)
				"rope": _tether(joint, delta)


func _turn(joint: Node2D, delta: float) -> void:
	var a := _state(joint, 0)
	var b := _state(joint, 1)
	var spin := b.angular_velocity - a.angular_velocity
	var give := a.inverse_inertia + b.inverse_inertia
	if give == 0.0:
		return
	var wanted := spin + _drive(joint, spin, give, delta) * give
	if joint.has_meta("limits"):
		var turned := angle_difference(_anchors[joint][2], b.transform.get_rotation() - a.transform.get_rotation())
		var limits: Array = joint.get_meta("limits")
		wanted = clampf(wanted, (limits[0] - turned) * MENDING / delta, (limits[1] - turned) * MENDING / delta)
	if wanted != spin:
		_wake(a, b)
		a.apply_torque_impulse((spin - wanted) / give)
		b.apply_torque_impulse((wanted - spin) / give)


func _slide(joint: Node2D, delta: float) -> void:
	var a := _state(joint, 0)
	var b := _state(joint, 1)
	var track := _point(joint.get_meta("end")) - _point(joint.get_meta("start", joint.get_meta("at")))
	var way := track.normalized().rotated(b.transform.get_rotation() - _rest_rotation(joint))
	var give := a.inverse_mass + b.inverse_mass
	var speed := (_next_velocity(b, delta) - _next_velocity(a, delta)).dot(way)
	if give > 0.0 and joint.has_meta("motor"):
		var impulse := way * _drive(joint, speed, give, delta)
		_wake(a, b)
		a.apply_central_impulse(-impulse)
		b.apply_central_impulse(impulse)


func _tether(joint: Node2D, delta: float) -> void:
	var a := _state(joint, 0)
	var b := _state(joint, 1)
	var arm_a: Vector2 = a.transform.basis_xform(_anchors[joint][0])
	var arm_b: Vector2 = b.transform.basis_xform(_anchors[joint][1])
	var span := b.transform.origin + arm_b - a.transform.origin - arm_a
	var way := span.normalized()
	var length: float = joint.get_meta("length", 0.0)
	if joint.has_meta("motor"):
		length = clampf(length - joint.get_meta("motor").speed * delta / PASSES, 0.0, maxf(length, span.length() + 1.0))
		joint.set_meta("length", length)
	var give := a.inverse_mass + b.inverse_mass
	give += a.inverse_inertia * arm_a.cross(way) ** 2 + b.inverse_inertia * arm_b.cross(way) ** 2
	var parting := (_next_velocity(b, delta) - _next_velocity(a, delta)).dot(way)
	parting += b.angular_velocity * arm_b.cross(way) - a.angular_velocity * arm_a.cross(way)
	var slack := length - span.length()
	var excess := parting - slack * (1.0 if slack > 0.0 else MENDING) / delta
	if excess > 0.0 and give > 0.0:
		a.apply_impulse(way * excess / give, arm_a)
		b.apply_impulse(-way * excess / give, arm_b)


# The impulse with which a motor takes a speed toward its own, in one pass.
func _drive(joint: Node2D, speed: float, give: float, delta: float) -> float:
	var motor: Dictionary = joint.get_meta("motor", {"speed": 0.0, "force": 0.0})
	var most: float = motor.force * delta / PASSES
	return clampf((motor.speed - speed) / give, -most, most)


func _next_velocity(state: PhysicsDirectBodyState2D, delta: float) -> Vector2:
	return state.linear_velocity + (state.total_gravity * delta if state.inverse_mass > 0.0 else Vector2.ZERO)


func _rest_rotation(joint: Node2D) -> float:
	if not joint.has_meta("rest_rotation"):
		joint.set_meta("rest_rotation", _bodies(joint)[1].global_rotation)
	return joint.get_meta("rest_rotation")


func _wake(a: PhysicsDirectBodyState2D, b: PhysicsDirectBodyState2D) -> void:
	a.sleeping = false
	b.sleeping = false


func _bodies(joint: Node2D) -> Array:
	var paths := [joint.node_a, joint.node_b] if joint is Joint2D else [joint.get_meta("node_a"), joint.get_meta("node_b")]
	return paths.map(joint.get_node_or_null)


func _state(joint: Node2D, nth: int) -> PhysicsDirectBodyState2D:
	return PhysicsServer2D.body_get_direct_state(_bodies(joint)[nth].get_rid())


func _point(pair: Array) -> Vector2:
	return to_global(Vector2(pair[0], pair[1]))
