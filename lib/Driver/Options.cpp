//===- Options.cpp - What the command line of sysyc asks for --------------===//
//
// The options are declared in Options.td. This is LLVM's option library for
// compiler drivers, not llvm::cl, whose global table already holds names such
// as `--stats` and hundreds that mean nothing here.
//
//===----------------------------------------------------------------------===//

#include "SysY/Driver/Options.h"
#include "SysY/Toolchain/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace llvm::opt;

namespace {

enum OptionID : uint8_t {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "DriverOptions.inc"
#undef OPTION
};

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "DriverOptions.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info kOptionInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "DriverOptions.inc"
#undef OPTION
};

struct OptionTable : GenericOptTable {
  OptionTable()
      : GenericOptTable(OptionStrTable, OptionPrefixesTable, kOptionInfos) {
    setDashDashParsing(true);
  }
};

/// A value of `--emit` or `-s`.
struct Form {
  StringRef name;
  Action action;
  std::optional<Level> level;
  bool debugInfo = false;
};

constexpr Form kEmitForms[] = {
    {"ast", Action::PrintAST, std::nullopt},
    {"sysy", Action::PrintIR, Level::SysY},
    {"scf", Action::PrintIR, Level::SCF},
    {"llvm", Action::PrintIR, Level::LLVM},
    {"llvm-ir", Action::PrintLLVMIR, Level::LLVM},
    {"koopa", Action::PrintKoopa, Level::LLVM},
    {"riscv", Action::PrintIR, Level::RISCV},
    {"asm", Action::PrintAssembly, Level::Allocated},
};

constexpr Form kShortForms[] = {
    {"ir", Action::PrintIR, Level::SysY},
    {"asm", Action::PrintAssembly, Level::Allocated},
    {"ird", Action::PrintIR, Level::SysY, true},
    {"asmd", Action::PrintAssembly, Level::Allocated, true},
};

} // namespace

static llvm::Error makeValueError(const Arg &arg, const Twine &expected) {
  return makeError("'" + arg.getSpelling() + "' takes " + expected + ", not '" +
                   arg.getValue() + "'");
}

static llvm::Error makeConflictError(const Arg &first, const Arg &second,
                                     const ArgList &args) {
  return makeError("'" + first.getAsString(args) + "' and '" +
                   second.getAsString(args) + "' cannot be used together");
}

static llvm::Error checkSpelling(const OptionTable &table,
                                 const ArgList &args) {
  constexpr unsigned kMaxTypos = 2;
  const Arg *unknown = args.getLastArg(OPT_UNKNOWN);
  if (!unknown)
    return llvm::Error::success();
  std::string spelling = unknown->getAsString(args), nearest;
  bool isNear = table.findNearest(spelling, nearest) <= kMaxTypos ||
                table.findExact(spelling + "=", nearest);
  return makeError("unknown option '" + spelling + "'; " +
                   (isNear ? "did you mean '" + nearest + "'?"
                           : "'sysyc --help' lists them all"));
}

static llvm::Error readForm(const Arg &arg, Options &options) {
  ArrayRef<Form> forms = arg.getOption().matches(OPT_emit)
                             ? ArrayRef(kEmitForms)
                             : ArrayRef(kShortForms);
  for (const Form &form : forms) {
    if (form.name != arg.getValue())
      continue;
    options.action = form.action;
    options.level = form.level;
    options.pipeline.debugInfo |= form.debugInfo;
    return llvm::Error::success();
  }
  return makeValueError(
      arg,
      "one of " +
          llvm::join(llvm::map_range(forms, std::mem_fn(&Form::name)), ", "));
}

static Action getAction(const Arg &mode) {
  switch (mode.getOption().getID()) {
  case OPT_syntax_only:
    return Action::SyntaxOnly;
  case OPT_link:
    return Action::Link;
  case OPT_run:
    return Action::Run;
  case OPT_interpret:
    return Action::Interpret;
  case OPT_check:
    return Action::Check;
  case OPT_prove_passes:
    return Action::ProvePasses;
  default:
    return Action::VerifyPasses;
  }
}

/// Decides what to do, and how far down the program has to go for that.
static llvm::Error readAction(const ArgList &args, Options &options) {
  const Arg *form = args.getLastArg(OPT_emit, OPT_s);
  if (form)
    if (llvm::Error error = readForm(*form, options))
      return error;

  const Arg *mode = nullptr;
  for (const Arg *arg :
       args.filtered(OPT_syntax_only, OPT_link, OPT_run, OPT_interpret,
                     OPT_check, OPT_verify_passes, OPT_prove_passes)) {
    // Running includes linking, and checking includes interpreting.
    if ((arg->getOption().matches(OPT_link) && args.hasArg(OPT_run)) ||
        (arg->getOption().matches(OPT_interpret) && args.hasArg(OPT_check)))
      continue;
    if (mode && getAction(*mode) != getAction(*arg))
      return makeConflictError(*mode, *arg, args);
    mode = arg;
  }
  if (mode) {
    Action action = getAction(*mode);
    bool interpretsLevel =
        action == Action::Interpret && options.action == Action::PrintIR;
    if (form && !interpretsLevel)
      return makeConflictError(*mode, *form, args);
    options.action = action;
    if (!form &&
        llvm::is_contained(
            {Action::SyntaxOnly, Action::Interpret, Action::Check}, action))
      options.level = std::nullopt;
  }
  if (args.hasArg(OPT_explore) && options.level != Level::Allocated)
    return makeConflictError(*args.getLastArg(OPT_explore),
                             mode ? *mode : *form, args);
  if (args.hasArg(OPT_o) &&
      llvm::is_contained({Action::Interpret, Action::Check}, options.action))
    return makeConflictError(*mode, *args.getLastArg(OPT_o), args);
  return llvm::Error::success();
}

static llvm::Error readFiles(const ArgList &args, Options &options) {
  if (args.hasArg(OPT_list_passes)) {
    options.action = Action::ListPasses;
    return llvm::Error::success();
  }
  std::vector<std::string> inputs = args.getAllArgValues(OPT_INPUT);
  if (inputs.empty())
    return makeError("no input file; 'sysyc --help' shows how to give one");
  if (inputs.size() > 1)
    return makeError("a program is one file, but both '" + inputs[0] +
                     "' and '" + inputs[1] + "' were given");
  options.input = inputs.front();
  options.explore = args.getLastArgValue(OPT_explore);

  StringRef output = "-";
  if (options.action == Action::Link)
    output = "a.out";
  else if (args.hasArg(OPT_run, OPT_verify_passes, OPT_prove_passes,
                       OPT_explore))
    output = "";
  options.output = args.getLastArgValue(OPT_o, output);

  for (const Arg *arg : args.filtered(OPT_o, OPT_explore)) {
    StringRef path = arg->getValue();
    if (path.empty())
      return makeValueError(*arg, "a file's name");
    if (llvm::sys::fs::is_regular_file(path) &&
        llvm::sys::fs::equivalent(path, options.input))
      return makeError("the output '" + path + "' would overwrite the input");
  }
  return llvm::Error::success();
}

static llvm::Error readCodeOptions(const ArgList &args, Options &options) {
  PipelineOptions &pipeline = options.pipeline;
  pipeline.debugInfo |= args.hasArg(OPT_g);
  pipeline.globalMerge = !args.hasArg(OPT_no_global_merge);
  pipeline.eager = args.hasArg(OPT_eager);
  pipeline.verify =
      args.hasArg(OPT_verify, OPT_verify_passes, OPT_prove_passes);
  if (const Arg *arg = args.getLastArg(OPT_O)) {
    StringRef level = arg->getValue();
    if (!llvm::is_contained<StringRef>({"", "0", "1", "2", "3"}, level))
      return makeValueError(*arg, "0, 1, 2 or 3");
    pipeline.optimize = level != "0";
  }
  if (const Arg *arg = args.getLastArg(OPT_march)) {
    options.target = Target::parse(arg->getValue());
    if (!options.target)
      return makeValueError(
          *arg, "rv64gc or rv64gcv, with _zba and _zbb if wanted, or rv32im");
  }
  options.threads = args.hasArg(OPT_threads);
  if (const Arg *arg = args.getLastArg(OPT_mtune)) {
    options.tuning = Target::parseTuning(arg->getValue());
    if (!options.tuning)
      return makeValueError(*arg, "generic, ooo or inorder");
  }
  if (const Arg *arg = args.getLastArg(OPT_registers))
    if (!llvm::to_integer(arg->getValue(), pipeline.registerLimit, 10) ||
        pipeline.registerLimit == 0)
      return makeValueError(*arg, "a positive number");
  return llvm::Error::success();
}

static llvm::Error readProofOptions(const ArgList &args, Options &options) {
  if (const Arg *arg = args.getLastArg(OPT_unroll, OPT_timeout);
      arg && options.action != Action::ProvePasses)
    return makeError("'" + arg->getAsString(args) +
                     "' is only for '--prove-passes'");
  if (const Arg *arg = args.getLastArg(OPT_unroll))
    if (!llvm::to_integer(arg->getValue(), options.unroll.emplace(), 10))
      return makeValueError(*arg, "a number of iterations");
  if (const Arg *arg = args.getLastArg(OPT_timeout))
    if (!llvm::to_float(arg->getValue(), options.timeout.emplace()) ||
        !(*options.timeout > 0))
      return makeValueError(*arg, "a positive number of seconds");
  return llvm::Error::success();
}

static llvm::Error readLanguage(const ArgList &args, Options &options) {
  options.frontend.pedantic = args.hasArg(OPT_pedantic);
  std::vector<std::string> lists = args.getAllArgValues(OPT_standard);
  if (llvm::is_contained(lists, ""))
    return makeError("'--std=' needs a dialect or a feature");
  return Language::parse(llvm::join(lists, ","))
      .moveInto(options.frontend.language);
}

static llvm::Error readReportOptions(const ArgList &args, Options &options) {
  options.remarks = args.hasArg(OPT_remarks, OPT_remarks_of);
  options.statistics = args.hasArg(OPT_stats);
  options.timePasses = args.hasArg(OPT_time_passes);

  StringRef format = args.getLastArgValue(OPT_diagnostics, "text");
  if (format != "text" && format != "json")
    return makeValueError(*args.getLastArg(OPT_diagnostics), "text or json");
  StringRef color = args.getLastArgValue(OPT_color, "auto");
  if (color != "auto" && color != "always" && color != "never")
    return makeValueError(*args.getLastArg(OPT_color), "auto, always or never");
  options.diagnostics = {.ignoreWarnings = args.hasArg(OPT_w),
                         .warningsAsErrors = args.hasArg(OPT_Werror),
                         .json = format == "json",
                         .color =
                             color == "always" ||
                             (color == "auto" && !std::getenv("NO_COLOR") &&
                              llvm::errs().has_colors())};
  return llvm::Error::success();
}

static llvm::Error readPassOptions(const ArgList &args, Options &options) {
  for (const Arg *arg : args.filtered(OPT_disable, OPT_print_before,
                                      OPT_print_after, OPT_remarks_of))
    if (arg->getNumValues() == 0)
      return makeError("'" + arg->getSpelling() + "' needs a pass");
  PassControl &control = options.control;
  control.plugins = args.getAllArgValues(OPT_load_pass_plugin);
  control.disabled = args.getAllArgValues(OPT_disable);
  control.printBefore = args.getAllArgValues(OPT_print_before);
  control.printAfter = args.getAllArgValues(OPT_print_after);
  control.printAfterAll = args.hasArg(OPT_print_after_all);
  control.remarksOf = args.getAllArgValues(OPT_remarks_of);
  if (const Arg *arg = args.getLastArg(OPT_stop_after))
    control.stopAfter = arg->getValue();

  for (const Arg *arg : args.filtered(OPT_insert_before, OPT_insert_after)) {
    auto [place, pass] = StringRef(arg->getValue()).split(':');
    if (place.empty() || pass.empty())
      return makeValueError(*arg, "a pass, a colon and the pass to insert");
    control.insertions.push_back(
        {pass.str(), place.str(), arg->getOption().matches(OPT_insert_after)});
  }
  if (!control.plugins.empty() && control.insertions.empty())
    return makeError("a plugin's pass needs a place in the pipeline: give "
                     "'--insert-before=' or '--insert-after='");

  const Arg *idle = args.getLastArg(OPT_PassGroup, OPT_print_before,
                                    OPT_print_after, OPT_print_after_all);
  if (idle && !options.level)
    return makeError("'" + idle->getAsString(args) +
                     "' has no effect, since this command runs no pass");
  return llvm::Error::success();
}

/// What a mode of PKU's course stands for. It comes first, so the user's own
/// options win.
static SmallVector<const char *> expandCourseMode(const ArgList &args) {
  const Arg *mode = args.getLastArg(OPT_koopa, OPT_riscv, OPT_perf);
  if (!mode)
    return {};
  SmallVector<const char *> implied{
      mode->getOption().matches(OPT_koopa) ? "--emit=koopa" : "-march=rv32im"};
  if (!mode->getOption().matches(OPT_perf))
    implied.push_back("-O0");
  if (!args.hasArg(OPT_standard))
    implied.push_back("--std=pku");
  return implied;
}

/// Koopa is a target of its own. It does without the passes that count in
/// bytes, and the one that makes functions call each other.
static llvm::Error readExportOptions(const ArgList &args, Options &options) {
  // LLVM has a vectoriser of its own, and does not know our ops.
  if (options.action == Action::PrintLLVMIR)
    options.control.disabled.emplace_back("sysy-vectorize");
  if (options.action != Action::PrintKoopa)
    return llvm::Error::success();
  if (options.threads)
    return makeConflictError(*args.getLastArg(OPT_threads),
                             *args.getLastArg(OPT_emit), args);
  options.target = Target::parse("rv32im");
  options.target->isKoopa = true;
  llvm::append_values(options.control.disabled, "sysy-specialize",
                      "sysy-form-switches", "sysy-global-merge",
                      "sysy-strength-reduce", "sysy-lower-addresses");
  return llvm::Error::success();
}

/// The options of `args` that decide the code, and then `more`.
static std::vector<std::string> getOtherBuild(const ArgList &args,
                                              StringRef more) {
  ArgStringList kept;
  for (const Arg *arg : args)
    if (llvm::none_of(
            std::array{OPT_INPUT, OPT_OutputGroup, OPT_RunGroup,
                       OPT_InsightGroup},
            [&](OptionID id) { return arg->getOption().matches(id); }))
      arg->render(args, kept);
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver strings(allocator);
  llvm::cl::TokenizeGNUCommandLine(more, strings, kept);
  return {kept.begin(), kept.end()};
}

static llvm::Error readExplorerOptions(const ArgList &args, Options &options) {
  for (const Arg *arg : args.filtered(OPT_profile, OPT_compare)) {
    if (options.explore.empty())
      return makeError("'" + arg->getAsString(args) +
                       "' is only for '--explore'");
    StringRef value = arg->getValue();
    if (value.empty())
      return makeValueError(*arg, "a file's name");
    if (llvm::sys::fs::is_regular_file(value) &&
        llvm::sys::fs::equivalent(value, options.explore))
      return makeError("the page '" + options.explore +
                       "' would overwrite an input");
    if (arg->getOption().matches(OPT_profile))
      options.profile = value;
    else if (value.starts_with('-'))
      options.comparisons.push_back({value.str(), getOtherBuild(args, value)});
    else
      options.comparisons.push_back({value.str()});
  }
  return llvm::Error::success();
}

llvm::Expected<Options> sysy::parseOptions(ArrayRef<const char *> arguments) {
  OptionTable table;
  unsigned missingIndex = 0, missingCount = 0;
  InputArgList args = table.ParseArgs(arguments, missingIndex, missingCount);
  if (missingCount)
    return makeError(Twine("'") + arguments[missingIndex] + "' needs a value");
  if (llvm::Error error = checkSpelling(table, args))
    return error;

  SmallVector<const char *> expanded = expandCourseMode(args);
  llvm::append_range(expanded, arguments);
  args = table.ParseArgs(expanded, missingIndex, missingCount);

  Options options;
  if (args.hasArg(OPT_help, OPT_version)) {
    options.action = args.hasArg(OPT_help) ? Action::Help : Action::Version;
    return options;
  }
  for (auto *read : {readAction, readFiles, readCodeOptions, readProofOptions,
                     readPassOptions, readLanguage, readReportOptions,
                     readExportOptions, readExplorerOptions})
    if (llvm::Error error = read(args, options))
      return error;
  return options;
}

void sysy::printHelp(raw_ostream &os) {
  OptionTable().printHelp(
      os, "sysyc [options] <file.sy | file.mlir | file.koopa | ->",
      "an optimising compiler from SysY to RISC-V");
}
