import sys

from toolcall_lab.cli.main import main

sys.exit(main())
