// Stands for a QEMU whose plugin interface has the version VERSION, and accepts
// those from OLDEST on. It runs one block, of three instructions, a hundred
// times.

#include <dlfcn.h>
#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The runtime's hint to start counting, `li a0, 1` and `mul a0, a0, a0`.
static uint32_t code[] = {0x00202013, 0x00100513, 0x02a50533};
static void *translateHook, *exitHook, *blockData;
static void (*blockHook)(unsigned, void *);

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void *hook) {
  translateHook = hook;
}
void qemu_plugin_register_atexit_cb(uint64_t, void *hook) { exitHook = hook; }
void qemu_plugin_register_vcpu_tb_exec_cb(void *,
                                          void (*hook)(unsigned, void *), int,
                                          void *data) {
  blockHook = hook;
  blockData = data;
}
size_t qemu_plugin_tb_n_insns(void *block) { return block == code ? 3 : 0; }
uint32_t *qemu_plugin_tb_get_insn(uint32_t *block, size_t i) {
  return block + i;
}
size_t qemu_plugin_insn_size(void *) { return sizeof *code; }
uint64_t qemu_plugin_insn_vaddr(uint32_t *word) {
  return (word - code) * sizeof *code;
}
const char *qemu_plugin_insn_symbol(void *) { return "mocked"; }
#if VERSION >= 3
size_t qemu_plugin_insn_data(void *word, void *to, size_t size) {
  memcpy(to, word, size);
  return size;
}
#else
void *qemu_plugin_insn_data(void *word) { return word; }
#endif
void qemu_plugin_register_vcpu_mem_cb(void) { abort(); }
void qemu_plugin_mem_size_shift(void) { abort(); }

int main(int, char **argv) {
  // -plugin file=PATH,core=CORE,out=FILE[,profile=on]
  while (strcmp(*argv, "-plugin") != 0)
    ++argv;
  char *option = argv[1], *path = strsep(&option, ",") + strlen("file=");
  char *arguments[3];
  int count = 0;
  while (option)
    arguments[count++] = strsep(&option, ",");
  void *plugin = dlopen(path, RTLD_NOW);
  const int version = *(int *)dlsym(plugin, "qemu_plugin_version");
  if (version < OLDEST || version > VERSION)
    errx(1, "plugin requires API version %d", version);
  const char *machine = "riscv64";
  ((int (*)(uint64_t, void *, int, char **))dlsym(
      plugin, "qemu_plugin_install"))(1, &machine, count, arguments);
  if (VERSION >= 7)
    ((void (*)(void *, void *))translateHook)(code, NULL);
  else
    ((void (*)(uint64_t, void *))translateHook)(1, code);
  for (int i = 0; i <= 100; ++i)
    blockHook(0, blockData);
  ((void (*)(void *, void *))exitHook)(NULL, NULL);
}
