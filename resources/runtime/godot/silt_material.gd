@tool
class_name SiltMaterial
extends RefCounted
## One of a level's materials.

# Those of stone, and of a closed edge.
const _USUAL_FRICTION := 0.8
const _USUAL_RESTITUTION := 0.5

## The number that stands for it in [code]SiltWorld.cells()[/code].
var id: int
var name: String
var color: Color
## The mass of a cell.
var density: float
## As in Siltworks, like [member restitution].
var friction: float
var restitution: float
## Godot's nearest to those two.
var surface: PhysicsMaterial


static func all_of(world: SiltWorld) -> Array[SiltMaterial]:
	var all: Array[SiltMaterial] = []
	for record: Dictionary in world.materials():
		var each := SiltMaterial.new()
		var rgb: int = record["color"]
		each.id = all.size()
		each.name = record["name"]
		each.color = Color.hex(rgb << 8 | 0xFF)
		each.density = record["density"]
		each.friction = record["friction"]
		each.restitution = record["restitution"]
		each.surface = surface_of(each.friction, each.restitution)
		all.append(each)
	return all


## Siltworks multiplies two materials' values, but Godot takes the lower friction and adds the
## bounces. These give the right bounce against stone, and the right friction for all that is no
## rougher than stone.
static func surface_of(
	own_friction := _USUAL_FRICTION, own_restitution := _USUAL_RESTITUTION
) -> PhysicsMaterial:
	var physical := PhysicsMaterial.new()
	var bounce := (own_restitution - _USUAL_RESTITUTION / 2) * _USUAL_RESTITUTION
	physical.friction = own_friction * _USUAL_FRICTION
	physical.bounce = absf(bounce)
	physical.absorbent = bounce < 0
	return physical
