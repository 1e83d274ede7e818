# Turns collision shapes into triangles whose corners run anticlockwise, as Troupe takes them.
extends Reference


# Of every enabled CollisionShape of a StaticBody at or under a node, on one of some layers.
static func static_triangles(node: Node, layers: int) -> PoolVector3Array:
	var corners := PoolVector3Array()
	if node is StaticBody and node.collision_layer & layers:
		corners = triangles_of(node)
	for child in node.get_children():
		corners.append_array(static_triangles(child, layers))
	return corners


static func triangles_of(body: Spatial) -> PoolVector3Array:
	var corners := PoolVector3Array()
	for child in body.get_children():
		if not child is CollisionShape or child.disabled or child.shape == null:
			continue
		var faces := _faces(child.shape)
		# Godot's corners run clockwise, unless a transform has mirrored them.
		var order := [0, 2, 1] if child.global_transform.basis.determinant() > 0 else [0, 1, 2]
		for first in range(0, faces.size(), 3):
			for corner in order:
				corners.append(child.global_transform.xform(faces[first + corner]))
	return corners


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


# Every triangle that has all points on one side. Those of one face overlap, which does no harm.
static func _hull(points: PoolVector3Array) -> PoolVector3Array:
	var faces := PoolVector3Array()
	for a in points.size():
		for b in range(a + 1, points.size()):
			for c in range(a + 1, points.size()):
				if b != c and _is_face(points[a], points[b], points[c], points):
					faces.append_array(PoolVector3Array([points[a], points[b], points[c]]))
	return faces


static func _is_face(a: Vector3, b: Vector3, c: Vector3, points: PoolVector3Array) -> bool:
	var outwards := (c - a).cross(b - a).normalized()
	for point in points:
		if outwards.dot(point - a) > 0.001:
			return false
	return outwards != Vector3.ZERO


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
