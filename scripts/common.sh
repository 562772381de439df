# shellcheck shell=bash
# Sourced by the other scripts: installs packages and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Where scripts/windows-libraries installs, and the folders with the DLLs that a Windows build needs.
windows_prefix=$HOME/.cache/leto-windows/prefix
# shellcheck disable=SC2034 # For the scripts that source this.
windows_libraries=("$windows_prefix/bin" /usr/lib/gcc/x86_64-w64-mingw32/12-posix /usr/x86_64-w64-mingw32/lib)

# install_packages GROUP...: installs those packages of scripts/packages.txt that are missing.
install_packages() {
    local group package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: make sure that the equivalents of scripts/packages.txt are installed." >&2
        return
    fi
    while read -r group package; do
        if [[ " $* " == *" $group "* && $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done <"$root/scripts/packages.txt"
    ((${#missing[@]})) || return 0
    echo "Installing the Debian packages that are missing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# install_toolchains: what tests/interop needs. A toolchain that came from elsewhere than Debian will do.
install_toolchains() {
    local groups=()
    hash javac mvn 2>/dev/null || groups+=(java)
    hash go 2>/dev/null || groups+=(go)
    hash node npm 2>/dev/null || groups+=(node)
    install_packages "${groups[@]}"
}

# configure PRESET [CMAKE ARGUMENT...]
configure() {
    cmake -S "$root" --preset "$1" --log-level=WARNING "${@:2}" >/dev/null
}

# build PRESET [TARGET...]
build() {
    cmake --build "$root/build/$1" --parallel "$(nproc)" ${2:+--target} "${@:2}"
}
