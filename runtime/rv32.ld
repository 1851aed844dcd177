/* Lays out a program for RV32. It defines no __global_pointer$, so that the
   linker leaves gp to the program. */
ENTRY(_start)
PHDRS {
  code PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
}
SECTIONS {
  . = 0x10000;
  .text : { *(.text .text.*) } :code
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  . = ALIGN(CONSTANT(MAXPAGESIZE));
  .data : { *(.data .data.* .sdata .sdata.*) } :data
  .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) }
}
