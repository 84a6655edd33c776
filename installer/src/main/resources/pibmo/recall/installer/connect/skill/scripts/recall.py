"""The entry point by which the recap skill runs Recall's session-export and session-relations."""
# Written by "recall connect", which replaces this file.
import os
import sys

program, *options = ["recall"]
os.execvp(program, [program, *sys.argv[1:2], *options, *sys.argv[2:]])
