@tool
extends Node
## Quits Godot's editor, which opens this node's scene once it has scanned the project.
##
## The editor crashes if it quits while a thread is documenting an extension that it has just found.
## Opening a page of help waits for that thread.


func _ready() -> void:
	await get_tree().process_frame
	EditorInterface.get_script_editor().goto_help("class:Node")
	for frame in 20:
		await get_tree().process_frame
	print("scanned")
	get_tree().quit()
