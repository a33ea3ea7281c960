"""`toolcall-lab serve`: the dashboard."""

import argparse

from streamlit.web import cli as streamlit_cli

from toolcall_lab.cli.options import add_model_options, chosen_endpoint, chosen_export
from toolcall_lab.course.host import host
from toolcall_lab.paths import APP_ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    this = host()
    endpoint = chosen_endpoint(options)
    this.configured = None if this.local_model.endpoint else endpoint
    this.settings_error = None
    this.langsmith = chosen_export(options)
    flags = [f"--server.port={options.port}"] if options.port else []
    if options.no_browser:
        flags.append("--server.headless=true")
    streamlit_cli.main(
        ["run", str(APP_ROOT / "app.py"), *flags], prog_name="streamlit", standalone_mode=False
    )
    return 0
