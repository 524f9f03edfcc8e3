#!/bin/sh
cd "$(dirname "$0")" && exec ./warlog serve --open
