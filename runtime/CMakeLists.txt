# The tools look for these files in lib/sysy, beside their own folder.
set(resources ${PROJECT_BINARY_DIR}/lib/sysy)

configure_file(prelinked.ld ${resources}/prelinked.ld COPYONLY)
configure_file(rv32.ld ${resources}/rv32.ld COPYONLY)
# For the peers, and for the runtime of a machine that is not RISC-V.
foreach(source prelude.h sylib.h sylib.c plain.h)
  configure_file(${source} ${resources}/${source} COPYONLY)
endforeach()

if(NOT SYSY_RISCV_GCC)
  message(WARNING "Without riscv64-linux-gnu-gcc there is no runtime, so programs "
    "can be compiled and interpreted, but not linked. For that, install "
    "gcc-riscv64-linux-gnu and libc6-dev-riscv64-cross, and build again.")
  add_custom_target(sysy-runtime)
  return()
endif()

set(compile ${SYSY_RISCV_GCC} -O2 -Wall -Wextra -Werror)
set(rv64 -march=rv64gc)
# A loop in memset must not become a call of memset.
set(rv32 -march=rv32im -mabi=ilp32 -ffreestanding -fno-pie
  -fno-stack-protector -fno-tree-loop-distribute-patterns)

function(add_runtime name source)
  add_custom_command(OUTPUT ${resources}/${name}
    COMMAND ${compile} ${ARGN}
      -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${resources}/${name}
    DEPENDS ${source} convention.h sylib.h plain.h strict.h
    COMMENT "Building the RISC-V runtime ${name}"
    VERBATIM)
endfunction()

add_runtime(sylib.o sylib.c ${rv64})
add_runtime(sylib-strict.o sylib.c ${rv64} -DSYSY_STRICT)
add_runtime(turns.o turns.c ${rv64})
add_runtime(sylib32.o sylib32.c ${rv32})
add_runtime(sylib32-strict.o sylib32.c ${rv32} -DSYSY_STRICT)
# Each program's link reads the loader's symbols, so the local ones are dropped.
function(add_loader name)
  add_custom_command(OUTPUT ${resources}/${name}
    COMMAND ${compile} ${rv64} -static -Wl,--wrap=main,--discard-all ${ARGN}
      ${CMAKE_CURRENT_SOURCE_DIR}/loader.c ${resources}/sylib-strict.o
      -o ${resources}/${name}
    DEPENDS loader.c ${resources}/sylib-strict.o
    COMMENT "Building the RISC-V ${name}"
    VERBATIM)
endfunction()

add_loader(loader)
add_loader(loader-threads -fopenmp
  -u GOMP_parallel -u omp_get_thread_num -u omp_get_num_threads)
add_custom_target(sysy-runtime ALL
  DEPENDS ${resources}/sylib.o ${resources}/sylib-strict.o ${resources}/loader
    ${resources}/sylib32.o ${resources}/sylib32-strict.o ${resources}/turns.o
    ${resources}/loader-threads)
