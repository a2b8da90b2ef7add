@tool
class_name SiltLevel
extends Resource
## A level that Siltworks exported, or one that [method SiltTerrain.save] took.
##
## Godot packs it into an exported game like any other resource, which it would not do for a
## [code].silt[/code] file.

## The scene's name in Siltworks.
@export var title := ""
## The contents of a [code].silt[/code] file.
@export var bytes := PackedByteArray()
## The bodies that were out of the grid when it was saved, from [method SiltBody.describe].
@export var bodies: Array[Dictionary] = []
