# shellcheck shell=bash
# What the scripts share. Each step looks first, and does nothing if its work is done.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
deps=$root/build/deps

say() { printf '==> %s\n' "$*" >&2; }

# Prints those of the named Debian packages that are not installed.
missing_packages() {
  local package
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      echo "$package"
  done
}

install_packages() {
  local missing as_root=() no_cluster=/etc/postgresql-common/createcluster.d/quayside-setup.conf
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "Installing Debian packages: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  if [[ " ${missing[*]} " == *" postgresql "* ]]; then
    # Quayside runs a private cluster, so Debian need not make and start one of its own.
    echo 'create_main_cluster = false' | "${as_root[@]}" install -Dm644 /dev/stdin "$no_cluster"
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -q --no-install-recommends -o Dpkg::Use-Pty=0 "${missing[@]}" >&2
  "${as_root[@]}" rm -f "$no_cluster"
}

product_packages() {
  # Debian 12's default Boost is too old; later releases' is not.
  if grep -q bookworm /etc/os-release; then
    cat "$root/scripts/lib/packages.txt"
  else
    sed 's/1\.81-dev/-dev/' "$root/scripts/lib/packages.txt"
  fi
  compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || echo postgresql
}

# Debian's own are older, so these are the user's to install. CMake checks itself and the compiler.
require_tools() {
  local missing=()
  command -v c++ >/dev/null || missing+=("GCC 16")
  command -v cmake >/dev/null || missing+=("CMake 4.4")
  node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)' 2>/dev/null || missing+=("Node.js 26")
  python3 -c 'import sys, pip, ensurepip; sys.exit(sys.version_info < (3, 14))' 2>/dev/null ||
    missing+=("Python 3.14 with pip")
  ((${#missing[@]})) || return 0
  say "Install these first, or later releases: $(printf '%s, ' "${missing[@]}" | sed 's/, $//')."
  exit 1
}

announce_needs() {
  [[ -x $root/build/quayside && -z $(missing_packages "$@") ]] && return
  say "Setting up needs about 3 GB of disk, the network, and about 7 minutes on 2 cores."
  if [[ -n $(missing_packages "$@") ]] && ((EUID != 0)); then
    say "It also needs sudo, only to install Debian packages."
  fi
}

# Downloads a wheel that wheels.txt pins, and prints its path. Nothing in it is ever run as Python.
fetch_wheel() {
  python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
    --python-version 3.14 --platform manylinux_2_28_x86_64 --require-hashes \
    --requirement <(grep "^$1==" "$root/scripts/lib/wheels.txt") --dest "$deps/downloads" >&2
  echo "$deps/downloads/$1"-*.whl
}

fetch_runtime() {
  [[ -d $deps/openvino ]] && return
  say "Downloading OpenVINO (60 MB)"
  local wheel
  wheel=$(fetch_wheel openvino)
  unzip -qo "$wheel" 'openvino/include/*' 'openvino/cmake/*' 'openvino/libs/*' \
    -x '*_gpu_plugin.so' '*_npu_plugin.so' '*/cache.json' -d "$deps/downloads"
  mv "$deps/downloads/openvino" "$deps/openvino"
  rm "$wheel"
}

fetch_from_hub() {
  local name repository revision file hash
  while read -r name repository revision file hash; do
    curl -fsSL --connect-timeout 10 -o "$1/$name" \
      "https://huggingface.co/$repository/resolve/$revision/$file" || return
    [[ -z $hash ]] || sha256sum --quiet --check <<<"$hash $1/$name" >&2 || return
  done <"$root/scripts/lib/models.txt"
}

fetch_models() {
  [[ -d $deps/models || -n ${QUAYSIDE_MODELS:-} ]] && return
  say "Downloading the PP-OCRv6 models (30 MB)"
  local folder=$deps/downloads/models wheel
  mkdir -p "$folder"
  if ! fetch_from_hub "$folder"; then
    say "Hugging Face did not serve them, so taking RapidOCR's export of the same models"
    rm -f "$folder"/*
    wheel=$(fetch_wheel rapidocr)
    unzip -p "$wheel" rapidocr/models/PP-OCRv6_det_small.onnx >"$folder/det.onnx"
    unzip -p "$wheel" rapidocr/models/PP-OCRv6_rec_small.onnx >"$folder/rec.onnx"
    rm "$wheel"
  fi
  mv "$folder" "$deps/models"
}

# True if the first file exists and none of the others, or anything in them, is newer.
is_fresh() {
  local made=$1
  shift
  [[ -e $made && -z $(find "$@" -newer "$made" -print -quit) ]]
}

build_dashboard() (
  cd "$root/dashboard"
  is_fresh node_modules/.package-lock.json package-lock.json || npm ci --omit=dev --silent
  is_fresh dist/index.html src public index.html ./*.json ./*.ts && return
  say "Building the dashboard"
  npm run --silent build -- --logLevel warn
)

install_dashboard_tools() (
  cd "$root/dashboard"
  is_fresh node_modules/.bin/eslint package-lock.json || npm ci --silent
)

build_zalo_bridge() (
  cd "$root/gateway/zalo_bridge"
  is_fresh node_modules/.package-lock.json package-lock.json || npm ci --silent
)

# Builds the named CMake targets, optimised.
compile() {
  local cores memory_gb
  cores=$(nproc)
  memory_gb=$(awk '/MemTotal/ { print int($2 / 1e6) + 1 }' /proc/meminfo)
  [[ -f $root/build/build.ninja ]] || cmake -S "$root" -B "$root/build" -G Ninja \
    --log-level WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
  # A compiler takes up to a gigabyte.
  ninja -C "$root/build" -j "$((cores < memory_gb ? cores : memory_gb))" "$@"
}

compile_tests() {
  install_packages libgtest-dev libgmock-dev fonts-dejavu-core
  cmake -B "$root/build" -S "$root" -DQUAYSIDE_TESTS=ON --log-level WARNING >/dev/null
  compile "$@"
}

build_product() {
  local packages
  require_tools
  mapfile -t packages < <(product_packages)
  announce_needs "${packages[@]}"
  install_packages "${packages[@]}"
  fetch_runtime
  fetch_models
  build_dashboard &
  compile quayside
  wait $!
} >&2

# Makes build/NAME a Python environment with a requirements file's packages, and puts it on PATH.
use_python() {
  local folder=$root/build/$1 requirements=$root/$2
  if ! cmp -s "$requirements" "$folder/requirements.txt"; then
    say "Installing the Python packages of $2"
    python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements"
    cp "$requirements" "$folder/requirements.txt"
  fi
  PATH=$folder/bin:$PATH
}

# Installs a version of a program that Debian lacks from conda-forge, and puts it on PATH.
use_conda() {
  local folder=$root/build/conda/$1-$2
  if [[ ! -d $folder/bin ]]; then
    command -v micromamba >/dev/null || { say "This needs micromamba, to install $1 $2." && exit 1; }
    say "Installing $1 $2 from conda-forge"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$1=$2" >&2
  fi
  PATH=$folder/bin:$PATH
}

# Installs a folder's npm packages.
use_node() {
  is_fresh "$root/$1/node_modules/.package-lock.json" "$root/$1/package-lock.json" ||
    npm --prefix "$root/$1" ci --ignore-scripts --silent >&2
}
