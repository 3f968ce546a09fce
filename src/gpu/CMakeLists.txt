target_sources(spriteswarm PRIVATE
  bitmap.c buffer.c camera.c dialect.c draw.c images.c interface.c inputs.c passes.c plan.c probe.c program.c
  program_cache.c renderer.c shaders.c state.c streams.c tables.c target.c textures.c)

# Like the desktop's, the ES loaders must not clash with a host's glad.
target_compile_definitions(spriteswarm PRIVATE
  gladLoadGLES2Context=sw_glad_load_es gladLoadGLES2ContextUserPtr=sw_glad_load_es_with)
