# Turns collision shapes into triangles whose corners run anticlockwise, as Troupe takes them.
extends Reference

const FLAT := 0.001


# Of every StaticBody, GridMap and colliding CSG shape at or under a node, on one of some layers.
static func static_triangles(node: Node, layers: int) -> PoolVector3Array:
	var corners := PoolVector3Array()
	var collides: bool = node is CSGShape and node.is_root_shape() and node.get("use_collision")
	if (collides or node is StaticBody or node is GridMap) and node.get("collision_layer") & layers:
		corners = triangles_of(node as Spatial)
	for child in node.get_children():
		corners.append_array(static_triangles(child, layers))
	return corners


static func triangles_of(body: Spatial) -> PoolVector3Array:
	var corners := PoolVector3Array()
	for part in _parts(body):
		var pose: Transform = body.global_transform * part[0]
		var faces: PoolVector3Array = part[1]
		# Godot's corners run clockwise, unless a transform has mirrored them.
		var order := [0, 2, 1] if pose.basis.determinant() > 0 else [0, 1, 2]
		for first in range(0, faces.size(), 3):
			for corner in order:
				corners.append(pose.xform(faces[first + corner]))
	return corners


# Each is a transform and faces.
static func _parts(body) -> Array:
	var parts := []
	if body is CSGShape:
		body._update_shape()  # Godot would build its mesh only at the end of the frame.
		var built: Array = body.get_meshes()
		return [[built[0], built[1].get_faces()]] if built else []
	if body is GridMap:
		return _cells(body) if body.mesh_library else []
	for holder in body.get_shape_owners():
		if not body.is_shape_owner_disabled(holder):
			for index in body.shape_owner_get_shape_count(holder):
				var faces := _faces(body.shape_owner_get_shape(holder, index))
				parts.append([body.shape_owner_get_transform(holder), faces])
	return parts


# A GridMap tells its cells' transforms only beside their meshes.
static func _cells(grid: GridMap) -> Array:
	var parts_of_mesh := {}
	for item in grid.mesh_library.get_item_list():
		var shapes := grid.mesh_library.get_item_shapes(item)
		var own := []
		for first in range(0, shapes.size(), 2):
			own.append([shapes[first + 1], _faces(shapes[first])])
		parts_of_mesh[grid.mesh_library.get_item_mesh(item)] = own
	var parts := []
	var placed := grid.get_meshes()
	for first in range(0, placed.size(), 2):
		for part in parts_of_mesh[placed[first + 1]]:
			parts.append([placed[first] * part[0], part[1]])
	return parts


static func _faces(shape: Shape) -> PoolVector3Array:
	if shape is ConcavePolygonShape:
		return shape.get_faces()
	if shape is ConvexPolygonShape:
		return _hull(shape.points)
	if shape is HeightMapShape:
		return _terrain(shape)
	var mesh: PrimitiveMesh
	if shape is BoxShape:
		mesh = CubeMesh.new()
		mesh.size = 2 * shape.extents
	elif shape is SphereShape:
		mesh = SphereMesh.new()
		mesh.radius = shape.radius
		mesh.height = 2 * shape.radius
	elif shape is CapsuleShape:
		mesh = CapsuleMesh.new()
		mesh.radius = shape.radius
		mesh.mid_height = shape.height
	elif shape is CylinderShape:
		mesh = CylinderMesh.new()
		mesh.top_radius = shape.radius
		mesh.bottom_radius = shape.radius
		mesh.height = shape.height
	else:
		push_warning("Troupe does not bake a %s" % shape.get_class())
		return PoolVector3Array()
	return mesh.get_faces()


# Each point in turn replaces the faces that it can see with a fan to their rim.
static func _hull(points: PoolVector3Array) -> PoolVector3Array:
	var corners := PoolVector3Array()
	if points.size() < 3:
		return corners
	var start := _tetrahedron(points)
	var faces := [[start[0], start[1], start[2]], [start[0], start[2], start[1]]]
	var distinct := {start[3]: true}
	for point in points:
		distinct[point] = true
	for point in distinct:
		var kept := []
		var rim := {}
		for face in faces:
			if Plane(face[0], face[1], face[2]).distance_to(point) <= FLAT:
				kept.append(face)
				continue
			for side in 3:
				if not rim.erase([face[side - 2], face[side]]):
					rim[[face[side], face[side - 2]]] = true
		for edge in rim:
			kept.append(edge + [point])
		faces = kept
	for face in faces:
		corners.append_array(face)
	return corners


# Four points that lie far apart. If all are in one plane, the last is made up.
static func _tetrahedron(points: PoolVector3Array) -> Array:
	var a := points[0]
	var b := a
	var c := a
	for point in points:
		if a.distance_to(point) > a.distance_to(b):
			b = point
	for point in points:
		if (b - a).cross(point - a).length() > (b - a).cross(c - a).length():
			c = point
	var base := Plane(a, b, c)
	var d := a + base.normal * 10 * FLAT
	for point in points:
		if abs(base.distance_to(point)) > abs(base.distance_to(d)):
			d = point
	return [a, b, c, d]


static func _terrain(shape: HeightMapShape) -> PoolVector3Array:
	var faces := PoolVector3Array()
	var heights := shape.map_data
	var middle := Vector3(shape.map_width - 1, 0, shape.map_depth - 1) / 2
	for row in shape.map_depth - 1:
		for column in shape.map_width - 1:
			for step in [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]:
				var x: int = column + step[0]
				var z: int = row + step[1]
				faces.append(Vector3(x, heights[z * shape.map_width + x], z) - middle)
	return faces
