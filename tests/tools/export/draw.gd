# Draws each shader that `jobs.json` lists on a quad, without light, and writes its pixels beside it.
extends SceneTree


func _initialize() -> void:
	for job in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		await draw(job)
	quit()


func draw(job: Dictionary) -> void:
	var material := ShaderMaterial.new()
	material.shader = load("res://" + job.file)
	for name in job.uniforms:
		material.set_shader_parameter(name, job.uniforms[name][0])
	for name in job.images:
		var image := Image.load_from_file(job.images[name])
		material.set_shader_parameter(name, ImageTexture.create_from_image(image))

	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.material_override = material
	quad.position.z = -1
	quad.scale.x = job.size[0] / job.size[1]
	var camera := Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 1
	var viewport := SubViewport.new()
	viewport.size = Vector2i(job.size[0], job.size[1])
	viewport.own_world_3d = true
	viewport.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.add_child(quad)
	viewport.add_child(camera)
	root.add_child(viewport)

	for frame in 2:
		await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	picture.convert(Image.FORMAT_RGBA8)
	picture.flip_y()
	FileAccess.open("res://%s.rgba" % job.file, FileAccess.WRITE).store_buffer(picture.get_data())
	viewport.queue_free()
