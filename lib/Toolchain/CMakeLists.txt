add_sysy_library(SysYToolchain . SysYSupport LLVMObject)

# QEMU finds the dynamic loader and the shared C library under this folder.
set(sysroot /usr/riscv64-linux-gnu)
find_program(SYSY_RISCV_GCC riscv64-linux-gnu-gcc)
if(SYSY_RISCV_GCC)
  execute_process(
    COMMAND ${SYSY_RISCV_GCC} -print-file-name=ld-linux-riscv64-lp64d.so.1
    OUTPUT_VARIABLE loader OUTPUT_STRIP_TRAILING_WHITESPACE)
  get_filename_component(sysroot ${loader}/../.. ABSOLUTE)
endif()

set_source_files_properties(Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "SYSY_VERSION=\"${PROJECT_VERSION}\";SYSY_RISCV_SYSROOT=\"${sysroot}\"")
