//===- Plugin.cpp - Feeds the cycle model from QEMU -----------------------===//
//
//   qemu-riscv64 -plugin cycles.so,core=ooo,out=FILE PROGRAM
//
// The same executable and input always give the same figures, however busy the
// host is. The report has a line `NAME COUNT` for each count, then a line
// `block BEGIN END RUNS CYCLES SYMBOL` for each block that took 1% of the
// cycles. With `core=none` the plugin only counts instructions, the runtime's
// too, which is far quicker. With `profile=on` the report also has a line
// `instruction ADDRESS RUNS CYCLES MISSES MISPREDICTS` for each instruction
// that ran, or several that add up.
//
//===----------------------------------------------------------------------===//

#include "Chip.h"
#include "Qemu.h"

#include <cstdio>
#include <cstring>
#include <deque>
#include <span>
#include <string>

using namespace sysy::cycles;
using namespace sysy::qemu;

namespace {

Chip *chip;
bool wantsProfile = false, is32Bit = false;
std::string reportPath = "/dev/stderr";
std::deque<Block> blocks;

/// A block is accounted for when the next begins: only then are its addresses
/// known. QEMU's blocks have at most 512 instructions.
Block *running;
std::array<uint64_t, 1024> addresses;
unsigned numAddresses;
std::vector<Trace::Lane> lanes;

void onAccess(unsigned, uint32_t access, uint64_t address, void *) {
  // The first test spares most accesses the call.
  if (address % 8 != 0 &&
      address % (uint64_t{1} << qemu_plugin_mem_size_shift(access)) != 0)
    fail("a misaligned access, which these cores trap on");
  addresses[numAddresses++ % addresses.size()] = address;
}

void onLane(unsigned, uint32_t, uint64_t address, void *instruction) {
  lanes.push_back({static_cast<Instruction *>(instruction), address});
}

void onBlock(unsigned thread, void *block) {
  if (thread != 0)
    fail("threads are modelled only when they take turns");
  auto *next = static_cast<Block *>(block);
  if (running)
    chip->run(*running, {addresses, lanes}, next->begin);
  lanes.clear();
  running = next;
  numAddresses = 0;
}

void onTranslate(qemu_plugin_tb *translation) {
  Block &block = blocks.emplace_back();
  // A callback keeps the address of its instruction.
  block.instructions.reserve(qemu_plugin_tb_n_insns(translation));
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(translation); ++i) {
    qemu_plugin_insn *handle = qemu_plugin_tb_get_insn(translation, i);
    Instruction &instruction =
        block.instructions.emplace_back(decode(getWord(handle), is32Bit));
    if (instruction.kind >= Kind::Fork && instruction.kind <= Kind::Join)
      block.teamHint = instruction.kind;
    block.hasResume |= instruction.kind == Kind::Resume;
    block.last = qemu_plugin_insn_vaddr(handle);
    block.end = block.last + qemu_plugin_insn_size(handle);
    if (wantsProfile)
      block.costs.push_back({.address = block.last});
    if (i == 0) {
      block.begin = block.last;
      block.symbol = qemu_plugin_insn_symbol(handle);
    }
    if (instruction.accessesMemory())
      qemu_plugin_register_vcpu_mem_cb(handle, onAccess, kReadsNoRegisters,
                                       kOnLoadsAndStores, nullptr);
    else if (instruction.accessesLanes())
      qemu_plugin_register_vcpu_mem_cb(handle, onLane, kReadsNoRegisters,
                                       kOnLoadsAndStores, &instruction);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(translation, onBlock, kReadsNoRegisters,
                                       &block);
}

void writeReport(const std::string &report) {
  std::FILE *file = std::fopen(reportPath.c_str(), "w");
  if (!file || std::fputs(report.c_str(), file) < 0 || std::fclose(file) != 0)
    fail("cannot write the report");
}

std::string formatLine(std::string name, std::initializer_list<uint64_t> counts,
                       const std::string &end = "\n") {
  for (uint64_t count : counts)
    name += " " + std::to_string(count);
  return name + end;
}

void onExit() {
  const Counts &counts = chip->getCounts();
  std::string report = formatLine("cycles", {chip->getTime()}) +
                       formatLine("instructions", {counts.instructions}) +
                       formatLine("loads", {counts.loads}) +
                       formatLine("stores", {counts.stores}) +
                       formatLine("mispredicts", {counts.mispredicts}) +
                       formatLine("misses", {counts.misses});
  for (const Block &block : blocks)
    if (block.cycles != 0 && block.cycles * 100 >= chip->getTime())
      report +=
          formatLine("block",
                     {block.begin, block.end, block.runs, block.cycles}, " ") +
          (block.symbol && *block.symbol ? block.symbol : "?") + '\n';
  for (const Block &block : blocks)
    for (const Cost &cost : block.costs)
      if (cost.runs != 0)
        report +=
            formatLine("instruction", {cost.address, cost.runs, cost.cycles,
                                       cost.misses, cost.mispredicts});
  writeReport(report);
}

uint64_t numInstructions;

void countBlock(qemu_plugin_tb *translation) {
  qemu_plugin_register_vcpu_tb_exec_cb(
      translation,
      [](unsigned, void *size) {
        numInstructions += reinterpret_cast<uintptr_t>(size);
      },
      kReadsNoRegisters,
      reinterpret_cast<void *>(qemu_plugin_tb_n_insns(translation)));
}

void reportCount() {
  writeReport(formatLine("instructions", {numInstructions}));
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

int qemu_plugin_version = QEMU_PLUGIN_VERSION;

int qemu_plugin_install(uint64_t id, const char *const *machine, int argc,
                        char **argv) {
  // QEMU's description of itself begins with the name of its target.
  is32Bit = std::string_view(*machine) == "riscv32";
  const Config *config = &kOutOfOrder;
  for (std::string_view option : std::span(argv, argc)) {
    if (option == "core=inorder" || option == "core=quad")
      config = &kInOrder;
    else if (option == "core=none")
      config = nullptr;
    else if (option == "profile=on")
      wantsProfile = true;
    else if (option.starts_with("out="))
      reportPath = option.substr(std::strlen("out="));
    else if (option != "core=ooo")
      fail("the options are core=ooo, inorder, quad or none, profile=on and "
           "out=FILE");
  }
  if (config) {
    chip = new Chip(*config);
    registerCallbacks<onTranslate, onExit>(id);
  } else {
    registerCallbacks<countBlock, reportCount>(id);
  }
  return 0;
}
}
#pragma GCC visibility pop
