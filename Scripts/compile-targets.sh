# shellcheck shell=sh disable=SC2154
# Compiles the package's targets without SwiftPM. The script that reads this in defines `frontend` and `work`.

# Usage: compile MODULE PATH [FLAG...]
compile() {
  module=$1
  find "$2" -name '*.swift' | sort >"$work/$module.files"
  shift 2
  frontend -filelist "$work/$module.files" -module-name "$module" -emit-module-path "$work/$module.swiftmodule" \
    -swift-version 6 -package-name json_explorer -warnings-as-errors -diagnostic-style=llvm \
    -module-cache-path "$work/modules" -I "$work" -I Sources/CEdit -I Sources/Explorer/Curl \
    -I Sources/Explorer/YAML "$@"
}

# Usage: compile_targets FOLDER, where the folder holds Sources.
compile_targets() {
  compile ExplorerCore "$1/Sources/ExplorerCore" -parse-as-library
  for layer in Resources Syntax Documents Models Engine Shell; do
    compile "Explorer$layer" "$1/Sources/Explorer/$layer" -parse-as-library
  done
  compile Explorer "$1/Sources/Explorer/Terminal"
}

# Shows that the check can fail. Usage: must_fail FILE MESSAGE...
must_fail() {
  if compile Control "$1" -parse-as-library 2>"$work/control.log"; then
    echo "The control compiled, so this check proves nothing." >&2
    exit 1
  fi
  shift
  for message in "$@"; do
    grep -qF "$message" "$work/control.log" && continue
    cat "$work/control.log" >&2
    echo "The control failed, but not with: $message" >&2
    exit 1
  done
}
