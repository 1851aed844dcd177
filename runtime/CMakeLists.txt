# The tools look for these files in lib/sysy, beside their own folder.
set(resources ${PROJECT_BINARY_DIR}/lib/sysy)

function(add_runtime name)
  add_custom_command(OUTPUT ${resources}/${name}
    COMMAND ${SYSY_RISCV_GCC} -march=rv64gc -O2 -Wall -Wextra -Werror ${ARGN}
      -c ${CMAKE_CURRENT_SOURCE_DIR}/sylib.c -o ${resources}/${name}
    DEPENDS sylib.c sylib.h plain.h strict.h
    COMMENT "Building the RISC-V runtime ${name}"
    VERBATIM)
endfunction()

add_runtime(sylib.o)
add_runtime(sylib-strict.o -DSYSY_STRICT)
configure_file(prelude.h ${resources}/prelude.h COPYONLY)
configure_file(sylib.h ${resources}/sylib.h COPYONLY)
add_custom_target(sysy-runtime ALL
  DEPENDS ${resources}/sylib.o ${resources}/sylib-strict.o)
