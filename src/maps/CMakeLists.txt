target_sources(spriteswarm PRIVATE crowd.c map.c settings.c things.c tiles.c)
