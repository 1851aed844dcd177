"""The man pages. Their lists of options are read from each tool's `--help`."""

import re

from common import NOTICE, run

SYSYC = """\
sysyc compiles a SysY program to RISC-V assembly, and writes it to standard output unless
-o names a file. Given a .mlir file, it resumes from the level that the module names. A lone -
is standard input or output. After an error it writes nothing, and its exit status is 1.
With --run, --interpret or --check, the input, output and exit status are the program's."""
SYSY_OPT = """\
sysy-opt is mlir-opt with the dialects and passes of sysyc. It reads a module, runs the passes
in the order given, and prints the result. It also takes the options of mlir-opt, such as
--mlir-print-ir-after-all and --load-pass-plugin; sysy-opt --help lists them."""
SYSY_TEST = """\
sysy-test tests, fuzzes and measures any SysY compiler, which is given as a shell command with
{src} and {out} in it. The compiler may write assembly, Koopa or LLVM IR. A test is a .sy file,
with its input in a .in file. Its .out file holds the expected output, then the exit status on a
line of its own. The exit status of sysy-test is 1 if anything failed."""
TOOLS = ["sysyc", "sysy-opt", "sysy-test"]

# LLVM's command-line library puts a dash between an option and its meaning.
DASHED_OPTION = r"^ +(-\S+(?: <\S+>)?) +- +(.*)$"


def escape(text: str) -> str:
    return re.sub(r"^([.'])", r"\\&\1", text.replace("\\", r"\e").replace("-", r"\-"), flags=re.M)


def list_options(options: list[tuple[str, str]]) -> str:
    return "".join(f".TP\n.B {escape(name)}\n{escape(meaning)}\n" for name, meaning in options)


def page(tool: str, summary: str, arguments: str, description: str, sections: str) -> str:
    others = ",\n".join(f".BR {escape(other)} (1)" for other in TOOLS if other != tool)
    return (f'.\\" {NOTICE}\n.TH {tool.upper()} 1 "" sysyc "User Commands"\n'
            f".SH NAME\n{escape(tool)} \\- {summary}\n"
            f".SH SYNOPSIS\n.B {escape(tool)}\n{escape(arguments)}\n"
            f".SH DESCRIPTION\n{escape(description)}\n{sections}"
            f".SH SEE ALSO\n{others}\n"
            ".PP\nThe manual and examples are in share/doc/sysyc, under the same prefix.\n")


def describe_sysyc() -> str:
    _, *parts = re.split(r"^([A-Z ]+):\n", run("sysyc", "--help"), flags=re.M)
    sections = ".SH OPTIONS\n"
    for title, text in zip(parts[::2], parts[1::2]):
        sections += f".SS {'General' if title == 'OPTIONS' else title.capitalize()}\n"
        sections += list_options(re.findall(r"^  (-\S+(?: <\S+>)?)\s+(.*)$", text, flags=re.M))
    return page("sysyc", "compile SysY to RISC\\-V", "[options] file", SYSYC, sections)


def describe_sysy_opt() -> str:
    passes = [(name, meaning)
              for name, meaning in re.findall(DASHED_OPTION, run("sysy-opt", "--help"), flags=re.M)
              if name.startswith(("--sysy-", "--riscv-", "--convert-"))]
    return page("sysy-opt", "run the passes of sysyc one at a time", "[passes] [file.mlir]",
                SYSY_OPT, ".SH PASSES\n" + list_options(passes))


def describe_sysy_test() -> str:
    sections = ".SH SUBCOMMANDS\n"
    overview = run("sysy-test", "--help")
    for name, summary in re.findall(r"^  ([a-z-]+) +- (.*)$", overview, flags=re.M):
        text = run("sysy-test", name, "--help")
        usage = text.partition("USAGE: ")[2].partition("\n")[0].strip()
        options = [option for option in re.findall(DASHED_OPTION, text, flags=re.M)
                   if not option[0].startswith("--help")]
        sections += f".SS {escape(usage)}\n{escape(summary)}.\n{list_options(options)}"
    return page("sysy-test", "test, fuzz and measure any SysY compiler", "subcommand [options]",
                SYSY_TEST, sections)


def generate() -> dict[str, str]:
    pages = [describe_sysyc(), describe_sysy_opt(), describe_sysy_test()]
    return {f"man/{tool}.1": text for tool, text in zip(TOOLS, pages)}
