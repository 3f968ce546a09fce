target_sources(spriteswarm PRIVATE
  assemble.c conditions.c declarations.c dispatch.c driver_limits.c driver_log.c effect.c file.c
  globals.c join.c messages.c migration.c names.c notes.c preprocess.c report.c samplers.c
  pass.c pasted.c shader_set.c slips.c source.c tokens.c uniforms.c write_back.c
  es.c es_conversions.c es_initialisers.c es_types.c)
