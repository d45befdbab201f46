# Prints each leaf of an export, in the form that test_records.py describes. For Godot 3.
extends SceneTree

const Design = preload("res://tuning.gd")


func hex(text):
	return text.to_utf8().hex_encode()


func show(path, value):
	if value is Dictionary:
		for key in value:
			show(path + "/" + hex(key), value[key])
	elif value is Array:
		for index in range(value.size()):
			show(path + "/" + hex(str(index)), value[index])
	elif value is String:
		print("leaf ", path, " string ", hex(value))
	elif value is bool:
		print("leaf ", path, " boolean ", hex(str(value).to_lower()))
	elif value != null:
		var bytes = StreamPeerBuffer.new()
		bytes.put_double(value)
		bytes.seek(0)
		print("leaf ", path, " number ", bytes.get_64())


func _init():
	show("", {"values": Design.TUNING, "collections": Design.COLLECTIONS, "palettes": Design.PALETTES})
	quit()
