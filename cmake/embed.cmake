# sw_embed(TARGET SYMBOL FOLDER FILES...) compiles files into a target as `const sw_file SYMBOL[]`,
# named relative to FOLDER and ended by an entry with no name. A NUL follows each file's bytes.
function(sw_embed target symbol folder)
  set(output ${PROJECT_BINARY_DIR}/generated/${symbol}.c)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} -Dfolder=${folder} "-Dnames=${ARGN}"
            -Doutput=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${symbol}" VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(index 0)
  foreach(name IN LISTS names)
    file(READ "${folder}/${name}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${output}"
       "#include <spriteswarm.h>\n${arrays}const sw_file ${symbol}[] = {\n${entries}    {0, 0, 0}};\n")
endif()
