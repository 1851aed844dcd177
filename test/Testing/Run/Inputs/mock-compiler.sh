#!/usr/bin/env bash
# A compiler whose programs are C, and which goes wrong when a program asks it to.
case $(head -n 1 "$1") in
*refuse*) echo "$1:1:1: error: <no> & never" >&2 && exit 1 ;;
*crash*) kill -SEGV $$ ;;
*hang*) sleep 600 ;;
*forget*) ;;
*) exec riscv64-linux-gnu-gcc -w -x c -S "$1" -o "$2" ;;
esac
