add_sysy_library(SysYToolchain . SysYSupport LLVMObject)

find_program(SYSY_RISCV_GCC riscv64-linux-gnu-gcc)
if(NOT SYSY_RISCV_GCC)
  message(FATAL_ERROR "The runtime is built with riscv64-linux-gnu-gcc: "
    "install gcc-riscv64-linux-gnu and libc6-dev-riscv64-cross.")
endif()

# QEMU finds the dynamic loader and the shared C library under this folder.
execute_process(
  COMMAND ${SYSY_RISCV_GCC} -print-file-name=ld-linux-riscv64-lp64d.so.1
  OUTPUT_VARIABLE loader OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(sysroot ${loader}/../.. ABSOLUTE)

set_source_files_properties(Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "SYSY_VERSION=\"${PROJECT_VERSION}\";SYSY_RISCV_SYSROOT=\"${sysroot}\"")
