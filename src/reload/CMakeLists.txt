target_sources(spriteswarm PRIVATE reload.c watch.c)
