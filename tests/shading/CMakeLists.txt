find_program(SW_GLSLANG glslangValidator REQUIRED)
sw_test(shading test_shading.c)
target_compile_definitions(test_shading PRIVATE GLSLANG="${SW_GLSLANG}")
