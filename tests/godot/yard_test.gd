# Plays the example's yard twice: as it is, and with a cart that rays pass through.
extends SceneTree

const Shapes := preload("res://addons/troupe/shapes.gd")

var failures := 0
var story := []
var hidden_by := []


func _initialize():
	call_deferred("_run")


func _run():
	yield(_play(true), "completed")
	var patrol := story.slice(0, int(max(0, story.find("saw") - 1)))
	_expect(patrol.front() == "patrol" and patrol.count("arrived") >= 2, "it patrols first")
	var chase := []
	for line in story:
		if line in ["saw", "lost", "search"]:
			chase.append(line)
	_expect(chase.slice(0, 3) == ["saw", "lost", "search", "saw"], "it loses, searches and finds")
	_expect(hidden_by.front() == "Cart", "the cart is what hides the intruder")

	yield(_play(false), "completed")
	_expect(story.count("saw") == 1 and not "lost" in story, "only the physics hides anybody")

	_check_shapes()
	yield(_check_steps(), "completed")
	print("%d failures" % failures)
	quit(1 if failures > 0 else 0)


func _play(cart_blocks_sight):
	var yard = load("res://yard.tscn").instance()
	if not cart_blocks_sight:
		yard.get_node("TroupeWorld/Cart").collision_layer = 4
	root.add_child(yard)
	story = []
	yard.guard.connect("state_changed", self, "_note")
	yard.guard.connect("arrived", self, "_note", ["arrived"])
	yard.guard.connect("saw", self, "_on_saw", [yard])
	yard.guard.connect("lost", self, "_on_lost", [yard])
	for _frame in 40 * Engine.iterations_per_second:
		yield(self, "physics_frame")
	_expect(yard.guard.get_key("visible") == true, "it ends with the intruder in view")
	_expect(yard.guard.is_on_floor(), "the physics holds its body")
	print(story)
	yard.free()


func _note(line):
	story.append(line)


func _on_saw(other, yard):
	_expect(other == yard.intruder, "the signal names the node")
	_note("saw")


func _on_lost(other, yard):
	var eye = yard.guard.global_transform.origin + Vector3(0, 1.6, 0)
	var head = other.global_transform.origin + Vector3(0, 1.6, 0)
	var hit = yard.get_world().direct_space_state.intersect_ray(eye, head, [], 1)
	hidden_by.append(hit.collider.name if hit else "nothing")
	_note("lost")


# A closed shape whose triangles all face outwards has its true volume.
func _check_shapes():
	var wedge := ConvexPolygonShape.new()
	wedge.points = [Vector3.ZERO, Vector3(6, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1)]
	var ball := ConvexPolygonShape.new()
	var globe := SphereMesh.new()
	globe.radial_segments = 32
	globe.rings = 16
	ball.points = globe.get_faces()
	var mesh := ConcavePolygonShape.new()
	mesh.set_faces(CubeMesh.new().get_faces())
	var terrain := HeightMapShape.new()
	terrain.map_data = [3, 3, 3, 3]
	var volumes := {
		BoxShape.new(): 8,
		SphereShape.new(): 4 * PI / 3,
		CylinderShape.new(): 2 * PI,
		CapsuleShape.new(): 7 * PI / 3,
		wedge: 1,
		ball: 4 * PI / 3,
		mesh: 8,
		terrain: 1,  # Of the pyramid between it and the origin.
	}
	for shape in volumes:
		var body := StaticBody.new()
		body.add_child(CollisionShape.new())
		body.get_child(0).shape = shape
		_check_volume(body, volumes[shape])

	var prism := StaticBody.new()
	prism.add_child(CollisionPolygon.new())
	prism.get_child(0).polygon = [Vector2.ZERO, Vector2(3, 0), Vector2(0, 2)]
	_check_volume(prism, 3)
	var block := CSGBox.new()
	block.use_collision = true
	_check_volume(block, 8)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, SphereMesh.new())
	grid.mesh_library.set_item_shapes(0, [BoxShape.new(), Transform()])
	grid.set_cell_item(0, 0, 0, 0)
	grid.set_cell_item(3, 0, 0, 0)
	_check_volume(grid, 16)


func _check_volume(body, expected):
	root.add_child(body)
	var corners := Shapes.static_triangles(body, 1)
	var volume := 0.0
	for first in range(0, corners.size(), 3):
		volume += corners[first].cross(corners[first + 1]).dot(corners[first + 2]) / 6
	_expect(abs(volume / expected - 1) < 0.03, "%s holds %f, not %f" % [body, volume, expected])
	body.free()


# The intruder is sent onto a platform from its own _ready(), and every body is on the first layer.
func _check_steps():
	var yard = load("res://yard.tscn").instance()
	yard.set_script(null)
	var step = yard.get_node("TroupeWorld/Floor").duplicate()
	step.transform = Transform(Basis().scaled(Vector3(0.2, 1, 0.2)), Vector3(-8, -0.2, 8))
	yard.get_node("TroupeWorld").add_child(step)
	var guard = yard.get_node("TroupeWorld/Guard")
	var intruder = yard.get_node("TroupeWorld/Intruder")
	guard.behavior = ""
	guard.collision_layer = 1
	guard.rotation.y = PI
	intruder.collision_layer = 1
	intruder.translation = Vector3(-8, 0, 2)
	intruder.connect("ready", intruder, "move_to", [Vector3(-8, 0.3, 8)])
	guard.connect("saw", self, "_on_saw_anybody")
	story = []
	root.add_child(yard)
	for _frame in 6 * Engine.iterations_per_second:
		yield(self, "physics_frame")
	_expect(intruder.translation.distance_to(Vector3(-8, 0.3, 8)) < 0.2, "it climbs a step: %s" % intruder.translation)
	_expect(story == ["saw"], "bodies do not hide themselves")
	yard.free()


func _on_saw_anybody(_other):
	_note("saw")


func _expect(holds, what):
	if not holds:
		failures += 1
		printerr("FAILED: ", what)
