target_sources(spriteswarm PRIVATE layout.c paint.c)
