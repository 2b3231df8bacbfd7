#!/usr/bin/env bash
# Shows that the package builds a site outside the checkout, installed from a wheel and from a git URL.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"${PYTHON:-python3}" -m venv venv
PATH=$scratch/venv/bin:$PATH

build_site() {
  osusume-gen init "$1" >/dev/null
  osusume-gen build "$1" --out "$1/site" --zip "$1/site.zip"
  test -s "$1/site/index.html"
  test -s "$1/site.zip"
}

echo "From a wheel, by way of the source distribution:"
pip install --quiet --constraint "$checkout/constraints.txt" build
python -m build --outdir dist "$checkout" >build.log 2>&1 || { cat build.log; exit 1; }
pip install --quiet --constraint "$checkout/constraints.txt" dist/*.whl
build_site wheel/papers

echo "From a git URL:"
pip install --quiet --force-reinstall --no-deps "git+file://$checkout"
build_site git/papers
