# A Troupe world. It bakes the static bodies under it, steps with the physics, and answers sight
# and hearing with the physics' own rays. Its agents are the TroupeAgent nodes under it.
extends Spatial

# Every event of every agent, by the name that the C API gives its type. One who has left the
# tree is null, and the details have its id.
signal happened(type, agent, details)

const Bridge := preload("bridge.gdns")
const Shapes := preload("shapes.gd")

export(int, LAYERS_3D_PHYSICS) var baked_layers := 1
# The agents' own bodies never block sight.
export(int, LAYERS_3D_PHYSICS) var sight_layers := 1
export(String, MULTILINE) var bake_settings := "radius = 0.4"
export(String, MULTILINE) var world_settings := ""
export(int, FLAGS, "Navmesh", "Agents", "Paths", "Senses") var drawn := 0

var bridge: Reference = Bridge.new()
var _agents := {}
var _is_baked := false
var _has_tried_baking := false
var _overlay := ImmediateGeometry.new()


func _ready() -> void:
	var material := SpatialMaterial.new()
	material.flags_unshaded = true
	material.vertex_color_use_as_albedo = true
	_overlay.material_override = material
	_overlay.set_as_toplevel(true)
	add_child(_overlay)
	set_physics_process(_bake())


func _physics_process(delta: float) -> void:
	var events = bridge.step(_answer_rays())
	if not check(events != null):
		return
	for agent in _agents.values():
		agent.drive(delta)
	for event in events:
		_announce(event)
	_draw_lines()


# The agents walk round a body from now on. Call it again when that has moved.
func put_obstacle(body: Spatial) -> bool:
	return _bake() and check(bridge.put_obstacle(str(body.get_path()), Shapes.triangles_of(body)))


func remove_obstacle(body: Spatial) -> bool:
	return check(bridge.put_obstacle(str(body.get_path()), PoolVector3Array()))


# Null if there is none.
func agent_of(id: int) -> Node:
	return _agents.get(id)


# Passes on what the bridge has said, and reports the reason for a no.
func check(succeeded: bool) -> bool:
	if not succeeded:
		push_error(bridge.error())
	return succeeded


# These three are for TroupeAgent. A node keeps its first name here, so a later one can clash.
func name_for(agent: Node) -> String:
	var path := str(get_path_to(agent))
	return "%s#%d" % [path, agent.get_instance_id()] if bridge.has_agent(path) else path


func admit(agent: Node) -> void:
	if _bake() and agent.spawn():
		_agents[agent.id] = agent


func dismiss(agent: Node) -> void:
	if _agents.erase(agent.id):
		check(bridge.despawn(agent.id))


# Once, as soon as anything needs it: an agent is ready before the world above it.
func _bake() -> bool:
	if not _has_tried_baking:
		_has_tried_baking = true
		var triangles := Shapes.static_triangles(self, baked_layers)
		var settings := "late_rays = true\n" + world_settings
		_is_baked = check(bridge.create(triangles, bake_settings, Engine.iterations_per_second, settings))
	return _is_baked


func _answer_rays() -> Array:
	var space := get_world().direct_space_state
	var ends: PoolVector3Array = bridge.open_rays()
	var fractions := []
	var bodies := _agents.values()
	for first in range(0, ends.size(), 2):
		var from := ends[first]
		var to := ends[first + 1]
		var hit := space.intersect_ray(from, to, bodies, sight_layers)
		var share := from.distance_to(hit.position) / from.distance_to(to) if hit else 1.0
		fractions.append(min(share, 1.0))
	return fractions


func _announce(event: Array) -> void:
	var agent := agent_of(event[1])
	var details := {name = event[3], text = event[4], position = event[5]}
	details.agent_id = event[1]
	details.other_id = event[2]
	details.other = agent_of(event[2])
	emit_signal("happened", event[0], agent, details)
	if is_instance_valid(agent):
		agent.announce(event[0], details)


func _draw_lines() -> void:
	_overlay.clear()
	if drawn == 0:
		return
	var lines: Array = bridge.lines(drawn)
	_overlay.begin(Mesh.PRIMITIVE_LINES)
	for end in lines[0].size():
		_overlay.set_color(Color(lines[1][end >> 1] << 8 | 0xff))
		_overlay.add_vertex(lines[0][end])
	_overlay.end()
