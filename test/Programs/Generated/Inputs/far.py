"""far.py COUNT STEM: writes a test whose loop and branches span COUNT calls.

The result is worked out here, apart from the compiler.
"""

import sys
from pathlib import Path

TRIPS = 3

count, stem = int(sys.argv[1]), sys.argv[2]
# Each constant takes two instructions to make, and each call at least one.
values = [0x12345678 + 4099 * i for i in range(count)]
calls = "".join(f"putint({value});\n" for value in values)
Path(f"{stem}.sy").write_text(f"""
int main() {{
  int trips = getint();
  while (trips > 0) {{
    trips = trips - 1;
    if (trips == 1) {{
      {calls}
    }} else {{
      putch(46);
    }}
  }}
  return 7;
}}
""")
Path(f"{stem}.in").write_text(f"{TRIPS}\n")
Path(f"{stem}.out").write_text("." + "".join(map(str, values)) + ".\n7\n")
