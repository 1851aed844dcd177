"""repeat.py PIECE...: print the pieces, where `N*text` stands for N copies."""

import re
import sys

for piece in sys.argv[1:]:
    repeated = re.fullmatch(r"(\d+)\*(.*)", piece)
    sys.stdout.write(repeated[2] * int(repeated[1]) if repeated else piece)
