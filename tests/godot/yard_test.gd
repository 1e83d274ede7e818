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
	var patrol := story.slice(0, max(0, story.find("saw") - 1))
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
		mesh: 8,
		terrain: 1,  # Of the pyramid between it and the origin.
	}
	for shape in volumes:
		var body := StaticBody.new()
		body.add_child(CollisionShape.new())
		body.get_child(0).shape = shape
		root.add_child(body)
		var corners := Shapes.static_triangles(body, 1)
		var volume := 0.0
		for first in range(0, corners.size(), 3):
			volume += corners[first].cross(corners[first + 1]).dot(corners[first + 2]) / 6
		_expect(abs(volume / volumes[shape] - 1) < 0.03, "%s holds %f" % [shape, volume])
		body.free()


func _expect(holds, what):
	if not holds:
		failures += 1
		printerr("FAILED: ", what)
