#!/usr/bin/env bash
# Follows docs/sprite-tutorial.md, in the way that tutorial.sh describes.
exec bash "$(dirname "$0")/tutorial.sh" "$1" docs/sprite-tutorial.md
