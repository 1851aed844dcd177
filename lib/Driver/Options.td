//===- Options.td - The options of sysyc -------------------*- tablegen -*-===//

include "llvm/Option/OptParser.td"

class Section<string title> : OptionGroup<title>, HelpText<title>;
def OutputGroup : Section<"OUTPUT">;
def RunGroup : Section<"RUNNING">;
def CodeGroup : Section<"CODE">;
def DiagnosticGroup : Section<"DIAGNOSTICS">;
def PassGroup : Section<"CHOOSING PASSES">;
def InsightGroup : Section<"SEEING THE COMPILER WORK">;

class Switch<string prefix, string name, string help>
    : Flag<[prefix], name>, HelpText<help>;
class Valued<string prefix, string name, string value, string help>
    : Joined<[prefix], name>, MetaVarName<value>, HelpText<help>;
class Passes<string name, string help>
    : CommaJoined<["--"], name>, MetaVarName<"<passes>">, HelpText<help>;

def help : Switch<"--", "help", "Print this help">;
def h : Switch<"-", "h", "Short for --help">, Alias<help>;
def version : Switch<"--", "version", "Print the version">;

let Group = OutputGroup in {
def o : JoinedOrSeparate<["-"], "o">, MetaVarName<"<file>">,
    HelpText<"Write to <file> instead of standard output">;
def S : Switch<"-", "S", "Write assembly, which is the default">;
def emit : Valued<"--", "emit=", "<level>",
    "Stop at ast, sysy, scf, llvm, llvm-ir, koopa, riscv or asm">;
def s : Separate<["-"], "s">, MetaVarName<"<form>">,
    HelpText<"Print ir or asm; ird and asmd add debug information">;
def koopa : Switch<"-", "koopa", "As PKU's course asks: --std=pku -O0 --emit=koopa">;
def riscv : Switch<"-", "riscv", "As PKU's course asks: --std=pku -O0 -march=rv32im">;
def perf : Switch<"-", "perf", "As PKU's course asks: --std=pku -march=rv32im">;
def link : Switch<"--", "link", "Make an executable, by default a.out">;
def syntax_only : Switch<"-", "fsyntax-only", "Only report errors and warnings">;
}

let Group = RunGroup in {
def run : Switch<"--", "run", "Compile, link and run the program">;
def interpret : Switch<"--", "interpret",
    "Run the program's IR, with no cross compiler or QEMU">;
def check : Switch<"--", "check", "Interpret, and stop at the first undefined act">;
def verify_passes : Switch<"--", "verify-passes",
    "Name the first pass that changes the program's result">;
def prove_passes : Switch<"--", "prove-passes", "Prove each pass right on this program, for every input">;
def unroll : Valued<"--", "unroll=", "<iterations>", "How far a proof follows a loop; 8 by default">;
def timeout : Valued<"--", "timeout=", "<seconds>", "CPU time for each proof; 10 by default">;
}

let Group = CodeGroup in {
def O : Valued<"-", "O", "<level>", "0 turns optimisation off; all others run every pass">;
def march : Valued<"-", "march=", "<isa>",
    "rv64gc (the default) or rv64gcv, with _zba_zbb if wanted; or rv32im">;
def threads : Switch<"--", "threads", "Run loops on several cores, through libgomp">;
def mtune : Valued<"-", "mtune=", "<core>", "generic (the default), ooo or inorder">;
def g : Switch<"-", "g", "Add debug information; with -O0, variables too">;
def no_global_merge : Switch<"-", "fno-global-merge", "Keep each global an object of its own">;
def registers : Valued<"--", "registers=", "<count>",
    "Allocate only <count> registers of each class">;
def eager : Switch<"--", "eager", "Use vectors and threads even where they do not pay">;
def verify : Switch<"--", "verify", "Verify the IR after each pass, and the allocation">;
}

let Group = DiagnosticGroup in {
def standard : Valued<"--", "std=", "<list>",
    "sysy2022, sysy2026, pku, buaa2023, buaa2025, or features such as for">;
def : Joined<["-"], "std=">, Alias<standard>, Flags<[HelpHidden]>;
def pedantic : Switch<"--", "pedantic", "Refuse what the language itself does not allow">;
def : Flag<["-"], "pedantic">, Alias<pedantic>, Flags<[HelpHidden]>;
def w : Switch<"-", "w", "Print no warnings">;
def Werror : Switch<"-", "Werror", "Make warnings errors">;
def diagnostics : Valued<"--", "diagnostics=", "<format>", "text (the default) or json">;
def color : Valued<"--", "color=", "<when>", "auto (the default), always or never">;
}

let Group = PassGroup in {
def list_passes : Switch<"--", "list-passes", "Print the pipeline, with each pass's number and name">;
def disable : Passes<"disable=", "Leave out these passes, given by name or by number">;
def stop_after : Valued<"--", "stop-after=", "<pass>", "Run only the needed passes after this one">;
def insert_before : Valued<"--", "insert-before=", "<pass>:<new>",
    "Run a pass of sysy-opt or of a plugin before this one">;
def insert_after : Valued<"--", "insert-after=", "<pass>:<new>",
    "Run a pass of sysy-opt or of a plugin after this one">;
def load_pass_plugin : Valued<"--", "load-pass-plugin=", "<file>", "Load a library of passes to insert">;
}

let Group = InsightGroup in {
def explore : Valued<"--", "explore=", "<file>", "Write a web page that shows every level and pass">;
def profile : Valued<"--", "profile=", "<input>", "Show in that page where the time goes on this input">;
def compare : Valued<"--", "compare=", "<options or file>",
    "Show beside it a build with more options, or your own assembly">;
def remarks : Switch<"--", "remarks", "Report the passes' decisions at their source lines">;
def remarks_of : Passes<"remarks=", "The same, for these passes alone">;
def print_before : Passes<"print-before=", "Print the IR before these passes">;
def print_after : Passes<"print-after=", "Print the IR after these passes">;
def print_after_all : Switch<"--", "print-after-all", "Print the IR after every pass">;
def stats : Switch<"--", "stats", "Print each pass's counts">;
def time_passes : Switch<"--", "time-passes", "Print the time that each pass takes">;
}
