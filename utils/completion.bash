# shellcheck shell=bash
# Completes the options, subcommands and pass names of sysyc, sysy-opt and sysy-test.
# They are read from the tools, so they are always current.

_sysy_complete() {
  local tool=$1 before=${COMP_LINE:0:COMP_POINT} subcommand=() words=''
  local word=${before##* }
  # Bash replaces only what follows the last equals sign.
  local value=${word##*=} list=''
  [[ $value == *,* ]] && list=${value%,*},
  [[ $tool == *sysy-test && $COMP_CWORD -gt 1 ]] && subcommand=("${COMP_WORDS[1]}")

  case $word in
  --disable=* | --print-before=* | --print-after=* | --stop-after=* | --remarks=*)
    words=$("${tool%sysy*}sysyc" --list-passes | awk '$1 + 0 {print $2}') ;;
  --emit=*) words='ast sysy scf llvm llvm-ir koopa riscv asm' ;;
  -march=* | --march=*) words='rv64gc rv64gc_zba_zbb rv64gcv rv64gcv_zba_zbb rv32im' ;;
  --std=*) words='sysy2022 sysy2026 pku buaa2023 buaa2025' ;;
  --course=*) words='contest pku buaa2023 buaa2025' ;;
  *=*) ;;
  -*) words=$("$tool" "${subcommand[@]}" --help 2>/dev/null | grep -oE '^ +-[-a-zA-Z0-9]+=?') ;;
  *)
    [[ $tool == *sysy-test && $COMP_CWORD == 1 ]] &&
      words=$("$tool" --help | awk '/^  [a-z-]+ +- / && $1 !~ /^-/ {print $1}') ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$list" -W "$words" -- "${value##*,}" | sort -u)
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}

complete -o default -F _sysy_complete sysyc sysy-opt sysy-test
