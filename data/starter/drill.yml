# The tests and the drill, on each push. Neither needs a key.
# Set the repository variable TOOLCALL_LAB to what pip should install the lab from, such as its git URL.
name: Drill
on: [push, pull_request]
permissions:
  contents: read
jobs:
  drill:
    runs-on: ubuntu-latest
    env:
      LAB: ${{ vars.TOOLCALL_LAB }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - run: python -m pytest
      - run: pipx install "${LAB:?Set the repository variable TOOLCALL_LAB.}"
      - run: toolcall-lab drill --call agent:answer_once --tool lookup_order_status --strict --junit drill.xml
