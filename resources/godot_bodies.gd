# Gives the rigid bodies under this node the friction and bounce that they have in Siltworks.
#
# Siltworks multiplies the values of two materials. Godot takes the lower friction and adds the bounces, so before
# each step a body is given whatever makes the product with the thing that it is about to press on.
extends Node2D

const REACH = 0.5  # pixels, towards the ground

var _hit := KinematicCollision2D.new()


func _physics_process(delta: float) -> void:
	for child in get_children():
		if child is RigidBody2D and not child.sleeping and not child.freeze and _has_material(child):
			var state := PhysicsServer2D.body_get_direct_state(child.get_rid())
			_match_contact(child, state.linear_velocity * delta + state.total_gravity.normalized() * REACH)
			_resist_rolling(child, state, delta)


func _has_material(node: Object) -> bool:
	return node is PhysicsBody2D and node.has_meta("friction") and node.has_meta("restitution")


func _match_contact(body: RigidBody2D, motion: Vector2) -> void:
	if not body.test_move(body.global_transform, motion, _hit, 0.08, true):
		return
	var other := _hit.get_collider()
	if not _has_material(other):
		_reset(body)
		return
	var friction: float = body.get_meta("friction") * other.get_meta("friction")
	var bounce: float = body.get_meta("restitution") * other.get_meta("restitution")
	var their_friction: float = PhysicsServer2D.body_get_param(other.get_rid(), PhysicsServer2D.BODY_PARAM_FRICTION)
	var their_bounce: float = PhysicsServer2D.body_get_param(other.get_rid(), PhysicsServer2D.BODY_PARAM_BOUNCE)
	# A negative friction is a rough one, which wins over a lower.
	_set_surface(body, -friction if their_friction < friction - 0.0001 else friction, bounce - their_bounce)


# Against a thing that has no Siltworks material, its own PhysicsMaterial applies.
func _reset(body: RigidBody2D) -> void:
	var own := body.physics_material_override if body.physics_material_override else PhysicsMaterial.new()
	_set_surface(body, -own.friction if own.rough else own.friction, -own.bounce if own.absorbent else own.bounce)


func _set_surface(body: RigidBody2D, friction: float, bounce: float) -> void:
	PhysicsServer2D.body_set_param(body.get_rid(), PhysicsServer2D.BODY_PARAM_FRICTION, friction)
	PhysicsServer2D.body_set_param(body.get_rid(), PhysicsServer2D.BODY_PARAM_BOUNCE, bounce)


# The torque that slows a ball is its weight times this arm.
func _resist_rolling(body: RigidBody2D, state: PhysicsDirectBodyState2D, delta: float) -> void:
	if body.has_meta("rolling_arm"):
		var torque: float = body.get_meta("rolling_arm") * body.mass * state.total_gravity.length()
		state.angular_velocity = move_toward(state.angular_velocity, 0.0, torque * state.inverse_inertia * delta)
