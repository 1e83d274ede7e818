# An agent of the TroupeWorld above it. Troupe says where it wants to go, and Godot's physics moves
# it. Its origin is at its feet, and it faces -Z.
extends KinematicBody

signal saw(other)
# In these two, one who has left the tree is null.
signal lost(other)
signal forgot(other)
signal heard(position)
signal state_changed(state)
signal arrived
signal dead_end
signal stuck

const TroupeWorld := preload("troupe_world.gd")
const GRAVITY := 9.8
const STRIDE := 0.2

export var faction := ""
# With none, it does only what scripts tell it.
export(String, FILE, "*.xml") var behavior := ""
# A node whose children are the waypoints of FollowRoute.
export var route: NodePath
export(String, MULTILINE) var settings := "max_speed = 2.5; radius = 0.4"
# For the player: a script of yours moves it, and Troupe is only told where it is.
export var moves_itself := false
# The highest step that it lifts its body over. Keep it equal to the bake's.
export var climb := 0.4

var id := 0
var _world: TroupeWorld
var _fall := 0.0


func _enter_tree() -> void:
	var above := get_parent()
	while above != null and not above is TroupeWorld:
		above = above.get_parent()
	_world = above
	request_ready()


func _ready() -> void:
	if _world == null:
		push_error("%s is not under a TroupeWorld" % name)
	else:
		_world.admit(self)


func _exit_tree() -> void:
	if _world != null:
		_world.dismiss(self)
	id = 0


func move_to(goal: Vector3) -> bool:
	return _world.check(_world.bridge.move_to(id, goal))


func make_noise(metres: float) -> bool:
	return _world.check(_world.bridge.make_noise(id, global_transform.origin, metres))


# A value is null, a bool, a number, a Vector3, a String or another TroupeAgent.
func set_key(key: String, value) -> bool:
	return _world.check(_world.bridge.set_key(id, key, _wrapped(value)))


func get_key(key: String):
	var found = _world.bridge.get_key(id, key)
	if not _world.check(found != null):
		return null
	return _world.agent_of(found[0][0]) if found[0] is Array else found[0]


func send(topic: String, value = null) -> bool:
	return _world.check(_world.bridge.send(id, topic, _wrapped(value)))


# These three are for TroupeWorld.
func spawn() -> bool:
	var xml := ""
	var file := File.new()
	if behavior != "":
		if file.open(behavior, File.READ) != OK:
			push_error("%s cannot open its behaviour, %s" % [name, behavior])
			return false
		xml = file.get_as_text()
	var waypoints := PoolVector3Array()
	if not route.is_empty():
		if not has_node(route):
			push_error("%s has no route at %s" % [name, route])
			return false
		for waypoint in get_node(route).get_children():
			waypoints.append(waypoint.global_transform.origin)
	var pose := global_transform
	var spawned = _world.bridge.spawn(
		_world.name_for(self),
		faction,
		ProjectSettings.globalize_path(behavior),
		xml,
		pose.origin,
		-pose.basis.z,
		waypoints,
		settings
	)
	id = spawned if _world.check(spawned != null) else 0
	return id != 0


func drive(delta: float) -> void:
	if not moves_itself:
		var steering: Array = _world.bridge.steering(id)
		_fall = 0.0 if is_on_floor() else _fall + GRAVITY * delta
		var velocity := Vector3(steering[0].x, -_fall, steering[0].z)
		velocity = move_and_slide_with_snap(velocity, Vector3.DOWN, Vector3.UP, true, 4, PI / 3, false)
		if is_on_wall():
			_step_up(steering[0].normalized() * STRIDE)
		look_at(global_transform.origin + steering[1], Vector3.UP)
	var facing := -global_transform.basis.z if moves_itself else Vector3.ZERO
	_world.check(_world.bridge.report(id, global_transform.origin, facing))


func announce(type: String, details: Dictionary) -> void:
	match type:
		"seen":
			emit_signal("saw", details.other)
		"lost":
			emit_signal("lost", details.other)
		"forgot":
			emit_signal("forgot", details.other)
		"heard":
			emit_signal("heard", details.position)
		"state":
			emit_signal("state_changed", details.name)
		"arrived":
			emit_signal("arrived")
		"dead_end":
			emit_signal("dead_end")
		"stuck":
			emit_signal("stuck")
		"fault":
			push_error("%s: %s" % [details.name, details.text])


# move_and_slide() climbs no steps. This one stride must end on higher, level ground.
func _step_up(stride: Vector3) -> void:
	var start := global_transform
	var rise := Vector3.UP * (climb + 0.05)
	if not move_and_collide(rise, false) and not move_and_collide(stride, false):
		var landing := move_and_collide(0.05 * Vector3.UP - rise, false)
		if landing and landing.normal.y > 0.7:
			return
	global_transform = start


func _wrapped(value):
	return [value.id] if value is Node else value
