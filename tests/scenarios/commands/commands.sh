#!/bin/bash
# Runs the command matcher's scenarios; run-commands.c describes their form.
set -eu

folder=tests/scenarios/commands
"${top_builddir:?}/$folder/run-commands" "${top_srcdir:?}/$folder"/*.txt
