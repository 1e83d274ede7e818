# The intruder waits behind a wall until the guard comes round it, and then hides behind the cart.
extends Spatial

onready var guard := $TroupeWorld/Guard
onready var intruder := $TroupeWorld/Intruder


func _ready() -> void:
	$TroupeWorld.put_obstacle($TroupeWorld/Cart)
	guard.connect("state_changed", self, "_on_state_changed")
	guard.connect("saw", self, "_on_saw", [], CONNECT_ONESHOT)


func _on_state_changed(state: String) -> void:
	print("The guard: ", state)


func _on_saw(_other: Node) -> void:
	intruder.move_to($HidingPlace.global_transform.origin)
