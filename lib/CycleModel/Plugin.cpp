//===- Plugin.cpp - Feeds the cycle model from QEMU -----------------------===//
//
//   qemu-riscv64 -plugin cycles.so,core=ooo,out=FILE PROGRAM
//
// The same executable and input always give the same figures, however busy the
// host is. The report has a line `NAME COUNT` for each count, then a line
// `block BEGIN END RUNS CYCLES SYMBOL` for each block that took 1% of the
// cycles.
//
//===----------------------------------------------------------------------===//

#include "Core.h"

#include <cstring>
#include <deque>
#include <fstream>
#include <span>
#include <string>

// Version 1 of QEMU's plugin interface, for which Debian ships no header.
extern "C" {
struct qemu_plugin_tb;
struct qemu_plugin_insn;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t,
                                           void (*)(uint64_t,
                                                    qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(qemu_plugin_tb *,
                                          void (*)(unsigned, void *), int,
                                          void *);
void qemu_plugin_register_vcpu_mem_cb(qemu_plugin_insn *,
                                      void (*)(unsigned, uint32_t, uint64_t,
                                               void *),
                                      int, int, void *);
void qemu_plugin_register_atexit_cb(uint64_t, void (*)(uint64_t, void *),
                                    void *);
unsigned qemu_plugin_mem_size_shift(uint32_t);
size_t qemu_plugin_tb_n_insns(const qemu_plugin_tb *);
qemu_plugin_insn *qemu_plugin_tb_get_insn(const qemu_plugin_tb *, size_t);
const void *qemu_plugin_insn_data(const qemu_plugin_insn *);
size_t qemu_plugin_insn_size(const qemu_plugin_insn *);
uint64_t qemu_plugin_insn_vaddr(const qemu_plugin_insn *);
const char *qemu_plugin_insn_symbol(const qemu_plugin_insn *);
}

using namespace sysy::cycles;

namespace {

constexpr int kReadsNoRegisters = 0, kOnLoadsAndStores = 3;

Core *core;
std::string reportPath = "/dev/stderr";
std::deque<Block> blocks;

/// A block is accounted for when the next begins: only then are its addresses
/// known. QEMU's blocks have at most 512 instructions.
Block *running;
std::array<uint64_t, 1024> addresses;
unsigned numAddresses;

void onAccess(unsigned, uint32_t access, uint64_t address, void *) {
  // The first test spares most accesses the call.
  if (address % 8 != 0 &&
      address % (uint64_t{1} << qemu_plugin_mem_size_shift(access)) != 0)
    fail("a misaligned access, which these cores trap on");
  addresses[numAddresses++ % addresses.size()] = address;
}

void onBlock(unsigned thread, void *block) {
  if (thread != 0)
    fail("threads are not modelled");
  auto *next = static_cast<Block *>(block);
  if (running)
    core->run(*running, addresses.data(), next->begin);
  running = next;
  numAddresses = 0;
}

void onTranslate(uint64_t, qemu_plugin_tb *translation) {
  Block &block = blocks.emplace_back();
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(translation); ++i) {
    qemu_plugin_insn *handle = qemu_plugin_tb_get_insn(translation, i);
    const size_t size = qemu_plugin_insn_size(handle);
    uint32_t word = 0;
    std::memcpy(&word, qemu_plugin_insn_data(handle), size);
    const Instruction &instruction =
        block.instructions.emplace_back(decode(word));
    block.hasResume |= instruction.kind == Kind::Resume;
    block.last = qemu_plugin_insn_vaddr(handle);
    block.end = block.last + size;
    if (i == 0) {
      block.begin = block.last;
      block.symbol = qemu_plugin_insn_symbol(handle);
    }
    if (instruction.accessesMemory())
      qemu_plugin_register_vcpu_mem_cb(handle, onAccess, kReadsNoRegisters,
                                       kOnLoadsAndStores, nullptr);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(translation, onBlock, kReadsNoRegisters,
                                       &block);
}

void onExit(uint64_t, void *) {
  const Counts &counts = core->getCounts();
  std::ofstream report(reportPath);
  report << "cycles " << counts.cycles << "\ninstructions "
         << counts.instructions << "\nloads " << counts.loads << "\nstores "
         << counts.stores << "\nmispredicts " << counts.mispredicts
         << "\nmisses " << counts.misses << '\n';
  for (const Block &block : blocks)
    if (block.cycles != 0 && block.cycles * 100 >= counts.cycles)
      report << "block " << block.begin << ' ' << block.end << ' ' << block.runs
             << ' ' << block.cycles << ' '
             << (block.symbol && *block.symbol ? block.symbol : "?") << '\n';
  if (!report.flush())
    fail("cannot write the report");
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

int qemu_plugin_version = 1;

int qemu_plugin_install(uint64_t id, const void *, int argc, char **argv) {
  const Config *config = &kOutOfOrder;
  for (std::string_view option : std::span(argv, argc)) {
    if (option == "core=inorder")
      config = &kInOrder;
    else if (option.starts_with("out="))
      reportPath = option.substr(std::strlen("out="));
    else if (option != "core=ooo")
      fail("the options are core=ooo, core=inorder and out=FILE");
  }
  core = new Core(*config);
  qemu_plugin_register_vcpu_tb_trans_cb(id, onTranslate);
  qemu_plugin_register_atexit_cb(id, onExit, nullptr);
  return 0;
}
}
#pragma GCC visibility pop
