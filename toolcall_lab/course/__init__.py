"""Lessons, scenarios, exercises and their grading."""

import sys

from toolcall_lab.paths import APP_ROOT

# In an installed copy, `tools` and `lessons` live inside the package.
if str(APP_ROOT) not in sys.path:
    sys.path.insert(0, str(APP_ROOT))
